#!/usr/bin/env bash
# Usage: tests/system/slurm.sh [BUILD]
# Runs scripts/slurm on a real one-node Slurm, on the loopback of a network namespace of its own.
# Needs root, or sudo.
if [[ -z ${IN_OWN_NETWORK-} ]]; then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    exec "${as_root[@]}" unshare --net env IN_OWN_NETWORK=1 "$0" "$@"
fi
# shellcheck source=tests/system/system.bash
source "$(dirname "$0")/system.bash"
use_build "${1-}"
export WINRATE=$build/winrate SLURM_CONF=$scratch/slurm.conf
slurm=$root/scripts/slurm
started=()

# eventually COMMAND...
eventually() {
    local try
    for ((try = 0; try < 900; try++)); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.2
    done
    fail "waited in vain for: $*; $(tail -n 5 "$scratch"/*.log)"
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --partition usual --format %t) == idle ]]; }
count_games() { sqlite3 -readonly -cmd '.timeout 10000' "$1" 'SELECT count(*) FROM game_log'; }
has_games() { (($(count_games "$1") > 0)); }

clean_up() {
    ((${#started[@]})) || return 0
    if scancel --user root 2>/dev/null; then (eventually queue_is_empty) || true; fi
    kill "${started[@]}" 2>/dev/null || true
    wait
}

start() {
    "$@" >"$scratch/$1.log" 2>&1 &
    started+=($!)
}

# Array indices end at 2, so that a few shards already need several arrays.
start_slurm() {
    local host
    host=$(hostname -s)
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # without a second address, no name resolves
    mkdir "$scratch"/{state,spool}
    chmod 755 "$scratch" # munged insists that everyone can reach its socket
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
MaxArraySize=3
MailProg=/bin/true
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=usual Nodes=ALL Default=YES PriorityTier=1
PartitionName=urgent Nodes=ALL PriorityTier=2 PreemptMode=OFF
END
    mungekey --create --keyfile "$scratch/munge.key"
    start munged --foreground --socket "$scratch/munge.socket" --key-file "$scratch/munge.key" \
        --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed"
    eventually test -S "$scratch/munge.socket"
    start slurmctld -D
    start slurmd -D
    eventually node_is_idle
}

# same_games DATABASE DATABASE
same_games() {
    local query='SELECT match, number, game, players, winner, start, moves, termination
                 FROM game_log ORDER BY 1, 2'
    has_games "$1" || fail "$1 holds no game"
    cmp <(sqlite3 "$1" "$query") <(sqlite3 "$2" "$query") || fail "$1 and $2 differ"
}

start_slurm
mkdir "$scratch/100%A of a folder" && cd "$_"
cat >quick.json <<'END'
{"game": "isola:size=5x5", "games_per_match": 60, "matches": [
  {"players": ["mobility:depth=2", "random"], "expect": {"min_score": 0.6}},
  {"players": ["random", "mobility"], "sprt": {"elo0": 0, "elo1": 100}, "games_per_match": 500}]}
END

step "three shards give the games and the verdict of one machine"
expect 1 '"verdict": "fail"' "$WINRATE" run quick.json --db alone.db --format json
expect 1 '"verdict": "fail"' "$slurm" quick.json --shards 3 --db merged.db --format json
same_games alone.db merged.db

step "the same command submits nothing, and then only a lost shard"
expect 1 '"verdict": "fail"' "$slurm" quick.json --shards 3 --db merged.db --format json
! grep submitted "$scratch/output" || fail "finished shards were submitted again"
rm results/slurm-shards/*/2.db
expect 1 '1 of 3 shards to play' "$slurm" quick.json --shards 3 --db again.db
same_games alone.db again.db

step "shards load a plug-in"
export XDG_CACHE_HOME=$scratch/cache
"$WINRATE" generate game >four.c
echo '{"game": "four", "matches": [{"players": ["mobility", "random"]}]}' >four.json
expect 0 'four:size=7x6' "$slurm" four.json --plugin four.c --shards 2 --db four.db --dir plugin-shards
expect 0 'four:size=7x6' "$WINRATE" run four.json --plugin four.c --db four-alone.db
same_games four-alone.db four.db

step "another seed does not take those shards for its own"
expect 1 '3 of 3 shards to play' "$slurm" quick.json --shards 3 --seed 2 --db other.db

step "bad input submits nothing, and a shard that cannot play ends it"
echo '{"game": "isola", "matches": [{"players": ["random", "random"], "sprt": {"elo0": 0, "elo1": 5}}]}' >endless.json
expect 2 limit "$slurm" endless.json --shards 2
expect 2 'allowed' "$slurm" quick.json --shards 2 --format xml
expect 4 'sbatch refused' "$slurm" quick.json --shards 2 -- --partition nowhere
queue_is_empty || fail "bad input left a job in the queue"
echo '{"game": "isola", "matches": [{"players": ["engine:cmd=./absent", "random"]}]}' >broken.json
expect 4 'absent' "$slurm" broken.json --shards 1 --retries 1

step "pre-emption loses no game, and a second call takes over from an interrupted one"
# This engine is slow for as long as the file `hold` exists, so the job is sure to be running. It
# looks for that file, so `writes` must say that it may change.
cat >engine <<'END'
#!/usr/bin/env bash
while read -r line; do
    if [[ $line == go* && -e hold ]]; then sleep 0.2; fi
    echo "$line"
done | "$WINRATE" engine isola:size=5x5 mobility
END
chmod +x engine
echo '{"game": "isola:size=5x5", "games_per_match": 400, "matches": [{"players": ["engine:cmd=./engine,writes=hold", "random"]}]}' >slow.json
quietly "$WINRATE" run slow.json --db unbroken.db
touch hold
slow=("$slurm" slow.json --shards 1 --dir slow --db slow.db)
"${slow[@]}" 2>first.txt &
eventually grep waiting first.txt
kill $! && wait $! && fail "an interrupted call exited 0"
"${slow[@]}" >/dev/null 2>second.txt &
second=$!
started+=("$second")
shard=$(echo slow/*)/1.db
eventually has_games "$shard"
played=$(count_games "$shard")
! grep submitted second.txt || fail "a running shard was submitted again"
# The urgent job needs both CPUs, and runs while the shard is off the node.
quietly sbatch --wait --partition urgent --cpus-per-task 2 --output /dev/null \
    --wrap "rm hold && cp '$shard' preempted.db"
wait "$second" || fail "the call did not survive pre-emption: $(cat second.txt)"
grep -q PREEMPTION slow/*/slurm-*.log || fail "Slurm did not pre-empt the shard"
grep -q interrupted slow/*/1.log || fail "the shard was killed before it could save its games"
(($(count_games preempted.db) >= played)) || fail "pre-emption lost finished games"
[[ $(count_games "$shard") == 400 ]] || fail "the shard began again instead of resuming"
grep -q '1 of 1 shards to play' second.txt || fail "the shard was not submitted again"
same_games unbroken.db slow.db
step passed
