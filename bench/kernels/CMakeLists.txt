# The harness that checks and times each kernel. It needs the tests' model, so it is built with them.
add_library(kernel_bench_objects OBJECT board.c checks.c drills.c fine_drills.c main.c operations.c panel_drills.c
  plain_drills.c rig.c subjects.c tables.c virus_drills.c whole_drills.c)
target_link_libraries(kernel_bench_objects PUBLIC gol_engine gol_reference)
add_executable(kernel_bench)
target_link_libraries(kernel_bench PRIVATE kernel_bench_objects)
