find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_compile_options(-Wall -Wextra)
add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}")
include_directories(.)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# unit/FOLDER/test_NAME.c tests the library of src/FOLDER.
file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "unit/*/test_*.c")
foreach(source IN LISTS unit_tests)
  string(REGEX MATCH "unit/(.*)/test_(.*)\\.c" _ "${source}")
  set(name "${CMAKE_MATCH_1}_${CMAKE_MATCH_2}")
  add_executable(${name} "${source}")
  target_link_libraries(${name} ${CMAKE_MATCH_1} PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endforeach()

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME layout COMMAND Python3::Interpreter -B -m unittest test_layout.py
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(layout PROPERTIES LABELS unit)

# e2e/test_example.py runs this.
add_executable(pixels "${PROJECT_SOURCE_DIR}/docs/examples/pixels.c")
target_link_libraries(pixels tmux)

add_executable(bench_rival bench_rival.c)
target_link_libraries(bench_rival pilot)

add_library(puzzle_check STATIC puzzle_check.c)
target_link_libraries(puzzle_check pilot)
target_link_libraries(pilot_puzzle_maker puzzle_check)
add_executable(check_daily_puzzles check_daily_puzzles.c)
target_link_libraries(check_daily_puzzles puzzle_check)

if(SNAKEMUX_FUZZ)
  add_subdirectory(fuzz)
endif()
add_subdirectory(bot)
add_subdirectory(e2e)
