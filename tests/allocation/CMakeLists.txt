# The product has no hook for this: the linker sends its calls of the allocator through shortage.c.
add_library(shortage OBJECT shortage.c)
foreach(function calloc realloc posix_memalign free mmap munmap)
  target_link_options(shortage INTERFACE LINKER:--wrap=${function})
endforeach()

gol_unit_test(library_shortage test_library_shortage.c RANKS 3)
target_link_libraries(test_library_shortage PRIVATE shortage)
if(GOL_WITH_MPI)
  # Its ranks exchange a great many messages, each of which waits for any other process on their cores.
  set_tests_properties(library_shortage_np3 PROPERTIES RUN_SERIAL ON TIMEOUT 600)
endif()

add_executable(gol_short_of_memory ${PROJECT_SOURCE_DIR}/src/cli/main.c from_environment.c)
target_link_libraries(gol_short_of_memory PRIVATE gol_cli shortage)
gol_python_test(program_shortage test_program_shortage.py LABELS mpi
  ENVIRONMENT GOL_SHORT_OF_MEMORY=$<TARGET_FILE:gol_short_of_memory>)
