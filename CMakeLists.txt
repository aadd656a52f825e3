cmake_minimum_required(VERSION 3.18)
project(gol VERSION 1.0.0 DESCRIPTION "Parallel Game of Life simulator" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)

find_package(OpenMP REQUIRED COMPONENTS C)

# Each layer adds its sources and libraries to the engine.
add_library(gol_engine STATIC)
target_include_directories(gol_engine PUBLIC include src)
target_link_libraries(gol_engine PUBLIC OpenMP::OpenMP_C m)
foreach(layer base comm kernel grid sim formats cli)
  add_subdirectory(src/${layer})
endforeach()

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
