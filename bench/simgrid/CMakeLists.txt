# gol for SimGrid: the program's own sources, with meter.c between some of its functions. simulation.py builds it.
cmake_minimum_required(VERSION 3.18)
project(gol_simulated LANGUAGES C)

set(BUILD_TESTING OFF)
set(GOL_WITH_PICTURES OFF CACHE BOOL "")
# SimGrid would otherwise make macros of malloc and free.
add_compile_definitions(SMPI_NO_OVERRIDE_MALLOC)
add_subdirectory(../.. gol EXCLUDE_FROM_ALL)

# smpirun loads the program as a library, and looks for main.
target_compile_definitions(gol PRIVATE GOL_LOADED_AS_LIBRARY)
set_target_properties(gol PROPERTIES C_VISIBILITY_PRESET default)
target_sources(gol PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/meter.c)
foreach(function worker_advance slices_play stripe_advance start_check gol_team_free machine_cache_size
    moves_jump moves_directions stripe_land infect_batch comm_exchange_add
    memory_zeroed memory_resize memory_aligned memory_map)
  target_link_options(gol PRIVATE LINKER:--wrap=${function})
endforeach()
