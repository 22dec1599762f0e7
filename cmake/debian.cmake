# Run by CPack on the staged files, for what Debian wants otherwise than /usr/local has it.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
if(EXISTS ${share}/zsh/site-functions)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/winrate/changelog
     "winrate (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Built from the sources of winrate ${CPACK_PACKAGE_VERSION}.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} ${share}/doc/winrate/changelog COMMAND_ERROR_IS_FATAL ANY)
