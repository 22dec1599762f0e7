# `winrate run NAME` finds the bundled configs from the executable's folder: see bundled.c.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/bundled-configs SYMBOLIC)
