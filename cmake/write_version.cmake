# Writes OUTPUT, a C file with VERSION and two hashes of SOURCES; see harness/support/version.h.
cmake_minimum_required(VERSION 3.18)

# The folders that decide a game: its rules, players, opening, deals, seats and random streams.
set(playing_folders "^(engine|strategies|harness/play|harness/plan)/")

string(ASCII 1 open)
string(ASCII 2 close)

# A source without its comments, its layout and those of its strings that are prose.
function(read_code source result)
  file(READ ${source} code)
  string(REGEX REPLACE "\\\\[\\\\\"]|'\"'" "\\\\?" code "${code}")
  string(REGEX REPLACE "\"[^\"\n]*\"|//[^\n]*" "${open}\\0${close}" code "${code}")
  string(REGEX REPLACE "${open}(//|[^${close}]*[A-Za-z][,.:;]? [A-Za-z])[^${close}]*${close}" ""
         code "${code}")
  string(REGEX REPLACE "[ \n]" "" code "${code}")
  string(REGEX REPLACE "\\.help=(${open}[^${close}]*${close})*" "" code "${code}")
  set(${result} "${code}" PARENT_SCOPE)
endfunction()

foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} digest)
  string(APPEND digests "${source} ${digest}\n")
  if(source MATCHES "${playing_folders}")
    read_code(${source} code)
    string(APPEND playing_code "${code}")
  endif()
endforeach()
string(SHA256 build "${digests}")
string(SUBSTRING ${build} 0 12 build)
string(SHA256 playing_code "${playing_code}")
string(SUBSTRING ${playing_code} 0 16 playing_code)
file(WRITE ${OUTPUT} "#include \"harness/support/version.h\"
const char winrate_version[] = \"${VERSION}\";
const char winrate_build[] = \"${build}\";
const uint64_t winrate_playing_code = 0x${playing_code};
")
