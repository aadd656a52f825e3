# The language, warnings and sanitizers of every target. Only the kernels get flags for an instruction set.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(GOL_WERROR)
  add_compile_options(-Werror)
endif()

# Every library that is loaded adds to the program's start-up time.
add_link_options(LINKER:--as-needed)

if(GOL_SANITIZE)
  add_compile_options(-fsanitize=${GOL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GOL_SANITIZE})
endif()
