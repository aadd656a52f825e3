# Today's gol against each release in releases.txt.
gol_python_test(release_kept test_kept.py)

if(NOT GOL_WITH_MPI OR NOT GOL_WITH_PICTURES)
  return()
endif()

# The test builds the clients against installed copies; here they only meet the project's warnings and linters.
file(GLOB clients CONFIGURE_DEPENDS clients/*.c)
add_library(release_clients OBJECT ${clients})
target_link_libraries(release_clients PRIVATE gol_engine)

file(STRINGS releases.txt releases REGEX "^[0-9]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS releases.txt)
foreach(release ${releases})
  string(REGEX MATCH "^[^ ]+" version ${release})
  set(environment GOL_RELEASE=${version} CMAKE=${CMAKE_COMMAND} CC=${CMAKE_C_COMPILER} MPICC=${MPI_C_COMPILER})
  foreach(name commands inputs saved abi)
    gol_python_test(release_${version}_${name} test_${name}.py
      LABELS promises once TIMEOUT 900 ENVIRONMENT ${environment})
  endforeach()
  foreach(name ranks library)
    gol_python_test(release_${version}_${name} test_${name}.py
      LABELS promises once mpi TIMEOUT 900 ENVIRONMENT ${environment})
  endforeach()
endforeach()
