# The bot is optional: the game needs neither of its libraries.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(BOT_LIBRARIES QUIET IMPORTED_TARGET libcurl>=7.84 jansson>=2.11)
endif()
if(NOT BOT_LIBRARIES_FOUND)
  message(STATUS "Not building snakemux-bot: it needs pkg-config, libcurl 7.84 and Jansson 2.11 "
                 "(Debian: pkg-config libcurl4-openssl-dev libjansson-dev)")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.c")
list(REMOVE_ITEM sources main.c)
add_library(bot STATIC ${sources})
target_link_libraries(bot PUBLIC store PkgConfig::BOT_LIBRARIES)

add_executable(snakemux-bot main.c)
target_link_libraries(snakemux-bot bot)
# scripts/play builds only the game.
install(TARGETS snakemux-bot RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT bot OPTIONAL)
