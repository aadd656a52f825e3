cmake_minimum_required(VERSION 3.18)
project(gol VERSION 1.0.0 DESCRIPTION "Parallel Game of Life simulator" LANGUAGES C)

option(GOL_WITH_MPI "Split grids over MPI ranks" ON)
option(GOL_WITH_PICTURES "Write PNG and GIF files" ON)
option(GOL_WERROR "Treat compiler warnings as errors" OFF)
set(GOL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
include(cmake/Compiler.cmake)
include(GNUInstallDirs)

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
if(GOL_WITH_MPI)
  find_package(MPI 3.0 COMPONENTS C)
  if(NOT MPI_C_FOUND)
    message(FATAL_ERROR "No MPI-3 library was found: install libopenmpi-dev, or configure with -DGOL_WITH_MPI=OFF")
  endif()
endif()

# Each layer adds its sources and libraries to the engine. The program and the tests link it statically.
add_library(gol_engine STATIC)
target_include_directories(gol_engine PUBLIC include src)
target_link_libraries(gol_engine PUBLIC OpenMP::OpenMP_C m)
foreach(layer base comm kernel grid sim formats cli)
  add_subdirectory(src/${layer})
endforeach()
set_target_properties(gol PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/LinkTime.cmake)
include(cmake/Install.cmake)
include(cmake/Package.cmake)

# Tests are built where their tools are found; BUILD_TESTING=ON insists on them.
pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(BUILD_TESTING OR (NOT DEFINED BUILD_TESTING AND CMOCKA_FOUND AND Python3_FOUND))
  enable_testing()
  add_subdirectory(tests)
endif()
