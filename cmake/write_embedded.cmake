# Writes OUTPUT, a C file that holds the file INPUT as the string SYMBOL.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "const char ${SYMBOL}[] = \"${escaped}\";\n")
