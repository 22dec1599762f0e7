#!/bin/bash
# What wrote these databases, in an empty folder and with that build on the PATH as winrate.
set -eu
export XDG_CACHE_HOME=$PWD/cache

play() { # DATABASE COMMAND...; any verdict will do
    winrate "${@:2}" --db "$1.db" --threads 1 --quiet > /dev/null || [[ $? = [13] ]]
}

kill_at() { # GAMES DATABASE COMMAND...
    winrate "${@:3}" --db "$2.db" --threads 1 --quiet &
    until [ "$(sqlite3 -readonly "$2.db" "SELECT count(*) >= $1 FROM game_log
               WHERE run = (SELECT max(id) FROM runs WHERE NOT finished)" 2> /dev/null)" = 1 ]; do
        sleep 0.02
    done
    kill -9 $!
    wait $! || true
}

# Each bot prints its own number, from the seed.
cat > referee.sh <<'END'
seed=$1; shift
for seat; do eval "$seat $seed"; done
END
cat > bid.sh <<'END'
echo $(($2 / $1 % 5 + ${K:-0} % 3 - 1))
END
two='referee:cmd=sh referee.sh {seed} {1} {2}'
three='referee:cmd=sh referee.sh {seed} {1} {2} {3},players=3'
bid='engine:cmd=sh bid.sh'
play outside match "$two" "$bid 1" "$bid 25" --games 40
play outside match "$two" "$bid 1" "$bid 1,env=K=3" --games 12
play outside match "$three" "$bid 1" "$bid 5" "$bid 25" --games 60

play tunings tune isola:size=4 "minimax:depth=1,eval=own - k*opp,k=-3..3" --games 96 --opening-plies 2
play tunings tune isola:size=4 mobility:depth=1,own=0..8 random --also-on isola:size=5x4 --games 64
play tunings tune "$three" "$bid 1,env=K=0..9" "$bid 5" --games 192 --check-games 12
play tunings tune "$two" "$bid 1,env=K=0..9" "$bid 1" --games 80 --check-games 8
kill_at 40 tunings tune isola:size=4 mcts:playouts=1000..3000 --games 1000

echo '{"name": "split", "game": "isola:size=4", "tournament": "round-robin", "opening_plies": 2,
       "games_per_match": 12, "players": ["random", "mobility:depth=1", "mobility:depth=2"]}' > split.json
play shard-1 run split.json --shard 1/2
play shard-2 run split.json --shard 2/2
winrate merge built-in.db shard-1.db shard-2.db > /dev/null
play built-in run split.json

kill_at 3 killed match isola:size=5 mcts:playouts=20000 random --games 1000

winrate generate game > four.c
winrate generate strategy > sampler.c
play outside match four mcts:playouts=20 random --plugin four.c --games 8
play outside match hip:size=4 sampler:games=3 random --plugin sampler.c --games 8

for depth in 1 2 3; do
    echo "exec winrate engine isola:size=4 mobility:depth=$depth" > bot.sh
    play outside match isola:size=4 "engine:cmd=sh bot.sh" random --games 8 --opening-plies 2
done
play outside match isola:size=4 "engine:cmd=sh bot.sh" mobility:depth=1 --games 8 --opening-plies 2
# A game of four plies with this result, in which it always makes this move.
cat > fixed.sh <<'END'
while read -r line; do case $line in
    ugi) echo ugiok;;
    isready) echo readyok;;
    position*) plies=$(echo "$line" | grep -o " $2" | wc -l);;
    go*) [ "$2" != crash ] || { echo "out of ideas" >&2; exit 1; }
         echo "info depth 1 score cp $plies nodes 7 pv $2"; echo "bestmove $2";;
    "query gameover") [ "$plies" -ge 4 ] && echo response true || echo response false;;
    "query p1turn") [ $((plies % 2)) = 0 ] && echo response true || echo response false;;
    "query result") [ "$plies" -ge 4 ] && echo "response $1" || echo response none;;
    quit) exit;;
esac; done
END
fixed='engine:depth=1,cmd=sh fixed.sh'
play outside match isola:size=4 "$fixed draw z9" random --games 2
play outside match isola:size=4 "$fixed draw crash" random --games 2
play outside match ugi "$fixed p1win z9" "$fixed p1win z9 again" --games 4
play outside match ugi "$fixed p1win z9" "$fixed draw z9" --games 2
play outside match ugi:max_plies=3 "$fixed p1win z9" "$fixed draw z9" --games 2

play built-in match isola:size=4 mobility random --games 10
play built-in match isola:size=4 mobility random --games 20 --reuse
play built-in match isola:size=4 mobility random --sprt 0,50 --reuse
play built-in match isola:size=4 mobility:depth=2 random --precision 0.15

play built-in match dujoku:size=4,players=3 mobility mcts:playouts=5 random --games 24
play built-in match box tiles random --games 2
play built-in match isola:size=4 alphabeta:depth=2 mcts:playouts=20 --games 2 --record-moves
printf '%s\n' 'd d; centre' 'a b c' 'b' > book.txt
play built-in match connect4:size=5x4 mobility random --openings book.txt --openings-order shuffled --games 12
echo '{"name": "swept", "game": {"name": "isola", "size": ["4x4", "5x4"]}, "tournament": "gauntlet",
       "players": {"baseline": "random", "m": {"name": "mobility", "own": [1, 2], "depth": [1, 2]}},
       "games_per_match": 8, "expect": {"min_score": 0.4}}' > swept.json
play built-in run swept.json
echo '{"name": "published", "game": "connect4:size=4x4", "games_per_match": 20, "matches": [
       {"players": ["random", "random"], "published": {"wins": 6, "draws": 9, "games": 20, "seconds": 2}},
       {"players": ["mcts:playouts=30", "random"], "published": {"wins": 0, "games": 20}},
       {"players": ["mobility", "random"], "seats": "rotate", "published": {"score": 0.6, "games": 20}}]}' > published.json
play built-in run published.json
play built-in assess hip:size=4 --player mcts:playouts=8 --doublings 1 --games 8
play built-in train dujoku:size=4 --out small.weights --generations 2 --games 16 --playouts 8 \
    --width 64 --layers 1 --rating-games 4 --opponent random

for file in *.db; do
    [ "$file" = killed.db ] || sqlite3 "$file" VACUUM
done
