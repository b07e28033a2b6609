if(NOT TARGET snakemux-bot)
  return()
endif()

# Debian's python3-mastodon is for the system's Python, which need not be the first on the PATH.
find_program(BOT_PYTHON python3 HINTS /usr/bin)

add_library(bot_kill_at_rename MODULE kill_at_rename.c)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "test_*.py")
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "test_(.*)\\.py" "bot_\\1" name "${script}")
  add_test(NAME ${name} COMMAND "${BOT_PYTHON}" -B -m unittest "${script}"
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES LABELS bot TIMEOUT 300 ENVIRONMENT
    "SNAKEMUX_BOT=$<TARGET_FILE:snakemux-bot>;KILL_AT_RENAME=$<TARGET_FILE:bot_kill_at_rename>")
endforeach()

add_executable(bot_parts test_parts.c)
target_link_libraries(bot_parts bot PkgConfig::CMOCKA)
add_test(NAME bot_parts COMMAND bot_parts)
set_tests_properties(bot_parts PROPERTIES LABELS bot)
