option(SNAKEMUX_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes
                    -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wundef -Wvla
                    $<$<BOOL:${SNAKEMUX_WERROR}>:-Werror>)

# Makes a library of a folder. The other arguments are the libraries that it may use.
function(add_folder name)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${name}/*.c")
  list(REMOVE_ITEM sources "${name}/main.c")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# Builds the files in conf/ that match a pattern into a library, as a `struct embedded` table.
function(embed library table pattern)
  file(GLOB paths CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/conf/${pattern}")
  set(code "#include \"base/table.h\"\nconst struct embedded ${table}[] = {\n")
  foreach(path IN LISTS paths)
    get_filename_component(name "${path}" NAME_WE)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND code "{\"${name}\", (const char[]){${bytes} 0}},\n")
  endforeach()
  file(GENERATE OUTPUT "${table}.c" CONTENT "${code}{0, 0}};\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  target_sources(${library} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${table}.c")
endfunction()

add_folder(base)
add_folder(game base)
embed(game level_files "levels/*.nsnake")
embed(game puzzle_files "puzzles/*.nsnake")
add_folder(store game)
add_folder(pilot game)
add_folder(gfx base)
add_folder(media gfx)
embed(media colour_names "colours.txt")
add_folder(tmux base)
add_folder(display tmux gfx)
embed(display grid_configs "grid/*.conf")
add_folder(draw game gfx)
add_folder(scenes draw pilot)
add_folder(ui scenes)
add_folder(app display media store ui)

add_executable(snakemux app/main.c)
target_link_libraries(snakemux app)

add_subdirectory(bot)
