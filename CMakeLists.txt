cmake_minimum_required(VERSION 3.16)
project(snakemux VERSION 0.4.0 DESCRIPTION "Snake on a grid of tmux windows" LANGUAGES C)

option(SNAKEMUX_TESTS "Build the tests (needs cmocka and libvterm)" OFF)
option(SNAKEMUX_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SNAKEMUX_FUZZ "With the tests, build the fuzzers (needs clang)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2") # Assertions stay on.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# Linux's C libraries hide POSIX, flock and SIGWINCH from plain C11 until they are asked. macOS and
# the BSDs show everything, and hide those last two if they are asked for POSIX.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE)
endif()
add_compile_definitions(SNAKEMUX_VERSION="${PROJECT_VERSION}")
include_directories(src)
if(SNAKEMUX_SANITIZE)
  add_compile_options(-g -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SNAKEMUX_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
add_subdirectory(src)

# conf/launch finds the binary from its own place, so these two folders are fixed.
install(TARGETS snakemux DESTINATION bin COMPONENT game)
install(FILES conf/snake.conf conf/alone.conf conf/launch DESTINATION share/snakemux COMPONENT game)
install(DIRECTORY conf/levels DESTINATION share/snakemux COMPONENT game)
install(FILES docs/snakemux.6 DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" COMPONENT game)

# One package for the game, which needs only libc and tmux, and one for the bot if it is built.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The snakemux project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_GAME_PACKAGE_NAME snakemux)
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "tmux (>= 3.2)")
set(CPACK_DEBIAN_GAME_DESCRIPTION "Every pixel is a tmux window whose name is its colour.")
set(CPACK_DEBIAN_BOT_DESCRIPTION "Plays one shared game of Snake by Mastodon poll.")
include(CPack)

if(SNAKEMUX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
