cmake_minimum_required(VERSION 3.16)
project(snakemux VERSION 0.1.0 DESCRIPTION "Snake on a grid of tmux windows" LANGUAGES C)

option(SNAKEMUX_TESTS "Build the tests (needs cmocka and libvterm)" OFF)
option(SNAKEMUX_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2") # Assertions stay on.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# The last two bring SIGWINCH and the terminal's size, which POSIX has only since 2024.
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE
                        SNAKEMUX_VERSION="${PROJECT_VERSION}")
include_directories(src)
if(SNAKEMUX_SANITIZE)
  add_compile_options(-g -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
add_subdirectory(src)
if(SNAKEMUX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
