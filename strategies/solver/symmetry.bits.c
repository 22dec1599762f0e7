#include "strategies/solver/symmetry.h"

#include "engine/grid_bits.h"

SolverHooks *VARIANT(symmetric_create)(SolverHooks base, Bits kept, Error *error) {
    const Game *game = base.game;
    int symmetries[MAX_SYMMETRIES], count = 0, bytes = (game->cells + 7) / 8;
    for (int symmetry = 0; symmetry < grid_symmetry_count(game); symmetry++)
        if (!bits_any(grid_symmetric_cells(game, symmetry, kept) ^ kept))
            symmetries[count++] = symmetry;
    Symmetric *table = allocate(1, sizeof *table + sizeof(Bits) * bytes * 256 * count, error);
    if (!table)
        return NULL;
    *table = (Symmetric){base, count, bytes};
    for (int cell = 0; cell < game->cells; cell++) {
        Bits *images = &table->images[cell / 8 * 256 * count];
        for (int i = 0; i < count; i++) {
            Bits image = bits_cell(grid_symmetric_cell(game, symmetries[i], cell));
            for (int value = 0; value < 256; value++)
                if (value >> cell % 8 & 1)
                    images[value * count + i] |= image;
        }
    }
    return &table->base;
}

ALWAYS_INLINE uint64_t hash_part(Bits cells, uint64_t seed) {
    for (int i = 0; i < BITS_WORDS; i++)
        seed = hash_scramble(seed ^ BITS_WORD(cells, i));
    return seed;
}

// Summing the parts' hashes makes their order irrelevant; the symmetry of least sum is the one
// that stands for all.
ALWAYS_INLINE Key key_among(const Symmetric *table, int symmetries, const KeyPart *parts, int count,
                            uint64_t rest) {
    Bits images[MAX_KEY_PARTS][MAX_SYMMETRIES];
    uint64_t sums[MAX_SYMMETRIES];
    memset(sums, 0, sizeof *sums * symmetries);
    for (int part = 0; part < count; part++) {
        Bits *image = memset(images[part], 0, sizeof(Bits) * symmetries);
        for (int byte = 0; byte < table->bytes; byte++) {
            int value = (uint8_t)(BITS_WORD(parts[part].cells, byte / 8) >> byte % 8 * 8);
            for (int i = 0; i < symmetries; i++)
                image[i] |= table->images[(byte * 256 + value) * symmetries + i];
        }
        uint64_t seed = hash_add(0, parts[part].meaning);
        for (int i = 0; i < symmetries; i++)
            sums[i] += hash_part(image[i], seed);
    }
    int least = 0;
    for (int i = 1; i < symmetries; i++)
        least = sums[i] < sums[least] ? i : least;
    Key key = {{hash_add(sums[least], rest), hash_add(1, rest)}};
    for (int part = 0; part < count; part++)
        key.words[1] += hash_part(images[part][least], hash_add(2, parts[part].meaning));
    return key;
}

Key VARIANT(symmetric_key)(const SolverHooks *hooks, const KeyPart *parts, int count,
                           uint64_t rest) {
    const Symmetric *table = (const Symmetric *)hooks;
    // The usual counts as constants, so that their loops become vector code.
    return table->count == 8   ? key_among(table, 8, parts, count, rest)
           : table->count == 4 ? key_among(table, 4, parts, count, rest)
                               : key_among(table, table->count, parts, count, rest);
}
