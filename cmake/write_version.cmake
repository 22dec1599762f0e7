# Writes OUTPUT, a C file with VERSION and a hash of SOURCES.
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} digest)
  string(APPEND digests "${source} ${digest}\n")
endforeach()
string(SHA256 build "${digests}")
string(SUBSTRING ${build} 0 12 build)
file(WRITE ${OUTPUT} "#include \"harness/version.h\"
const char winrate_version[] = \"${VERSION}\";
const char winrate_build[] = \"${build}\";
")
