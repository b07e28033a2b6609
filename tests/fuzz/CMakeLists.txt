# Each fuzzer runs briefly as a test, on a corpus in the build folder that the samples seed.
function(add_fuzzer name library)
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus_${name}")
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} -max_total_time=6 -max_len=4096
           "-dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict" corpus_${name} ${ARGN})
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

add_custom_target(fuzzers)
add_fuzzer(control tmux)
add_fuzzer(pnm media)
add_fuzzer(draw_protocol media)
add_fuzzer(level game "${PROJECT_SOURCE_DIR}/conf/levels")
add_fuzzer(saved app "${PROJECT_SOURCE_DIR}/tests/fixtures")
add_fuzzer(replay store "${PROJECT_SOURCE_DIR}/tests/fixtures")
