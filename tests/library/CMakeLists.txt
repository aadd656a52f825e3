# Linked as a user's program is: to the shared library alone.
find_package(Threads REQUIRED)
add_executable(test_two_threads test_two_threads.c)
target_include_directories(test_two_threads PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_two_threads PRIVATE gol::gol PkgConfig::CMOCKA Threads::Threads)
gol_test(two_threads LABELS threads COMMAND test_two_threads)
if(GOL_SANITIZE MATCHES thread)
  # The part of OpenMP that explains it to ThreadSanitizer is looked for in the program's own library path.
  target_link_libraries(test_two_threads PRIVATE OpenMP::OpenMP_C)
endif()

gol_unit_test(contracts test_contracts.c RANKS 3)
target_link_libraries(test_contracts PRIVATE gol_twin)
gol_unit_test(history test_history.c)
target_link_libraries(test_history PRIVATE gol_twin)
