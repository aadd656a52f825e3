if(NOT CMOCKA_FOUND OR NOT Python3_FOUND)
  message(FATAL_ERROR "The tests need cmocka and Python 3: run scripts/install-deps test")
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Testing.cmake)

# Each folder here registers its own tests.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
