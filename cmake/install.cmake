# `cmake --install` and the Debian package. The layout under the prefix is fixed, since the program
# finds its bundled configs from its own folder (harness/config/files.c); so does a build.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/bundled-configs SYMBOLIC)

install(TARGETS winrate DESTINATION bin)
install(FILES engine/winrate.h DESTINATION include)
install(PROGRAMS scripts/slurm DESTINATION bin RENAME winrate-slurm)
install(DIRECTORY configs networks examples DESTINATION share/winrate OPTIONAL
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(FILES README.md DESTINATION share/doc/winrate)
install(FILES LICENSE DESTINATION share/doc/winrate RENAME copyright)
install(DIRECTORY docs results DESTINATION share/doc/winrate OPTIONAL
        FILES_MATCHING REGEX "\\.(md|html|svg|png)$" PATTERN "*-shards" EXCLUDE)

# The program prints these itself, so it must be able to run here.
function(install_generated kind folder name)
  set(path ${PROJECT_BINARY_DIR}/winrate.${kind})
  add_custom_command(TARGET winrate POST_BUILD COMMAND winrate generate ${kind} > ${path}
                     BYPRODUCTS ${path} VERBATIM)
  install(FILES ${path} DESTINATION share/${folder} RENAME ${name})
endfunction()
if(NOT CMAKE_CROSSCOMPILING AND NOT WINRATE_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  install_generated(man man/man1 winrate.1)
  install_generated(bash bash-completion/completions winrate)
  install_generated(zsh zsh/site-functions _winrate)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The winrate authors <maintainers@winrate.example>"
    CACHE STRING "The Debian package's maintainer, as NAME <ADDRESS>")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian.cmake)
set(CPACK_PACKAGE_DESCRIPTION
    "Plays strategies and outside engines against each other on every core, stores
each game in SQLite, and reports win rates, Elo and sequential tests.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libopenblas0) # loaded at run time, where no tool can see it
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, python3, sqlite3, slurm-client")
include(CPack)
