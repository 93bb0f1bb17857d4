#!/usr/bin/env bash
# Keeps a real window busy with everything at once, and fails unless memory, descriptors and threads level off.
#   benches/soak.sh [QUADRAT [MINUTES]]      defaults: target/release/quadrat, 20. Needs Xvfb.
set -euo pipefail

# What each pane runs: floods, emoji, links, images and whole redraws, never twice the same.
pour() {
  local round line
  for ((round = 0; round < 100000; round++)); do
    seq "$RANDOM" 60000
    for ((line = 0; line < 400; line++)); do
      printf -v characters '\\U%08x' $((0x1f600 + RANDOM % 80)) $((0x4e00 + RANDOM % 20000)) $((0x410 + RANDOM % 64))
      printf '\e[38;5;%dm%b 👩‍💻 -> != \e]8;;https://example.com/%s\a%d\e]8;;\a\e[m\n' \
        $((RANDOM % 256)) "$characters" "$RANDOM$round" "$line"
    done
    printf '\e_Ga=T,q=2,f=24,s=160,v=120;%s\e\\\n' "$(head -c 57600 /dev/urandom | base64 -w 0)"
    printf '\ePq#1;2;%d;50;50!200~-!200~-!200~\e\\\n' $((RANDOM % 100))
    if ((round % 16 == 15)); then
      printf '\e[?2026h\e[2J\e[3J\e[H%s\e[?2026l' "$(seq 3000)"
    fi
    sleep 0.1
  done
}

if [[ ${1:-} == --pour ]]; then
  LC_ALL=C.UTF-8 pour
  exit
fi

quadrat=$(realpath "${1:-target/release/quadrat}")
seconds=$((${2:-20} * 60))
self=$(realpath "$0")
scratch=$(mktemp -d)
trap 'jobs -pr | xargs -r kill; wait; rm -rf "$scratch"' EXIT
export QUADRAT_SOCKET=$scratch/socket

ctl() { "$quadrat" ctl "$@" >/dev/null; }

save_config() {
  printf '[font]\nsize = %d\n[window]\npadding = %d\n' $((10 + RANDOM % 4)) $((RANDOM % 9)) >"$scratch/new.toml"
  mv "$scratch/new.toml" "$scratch/quadrat.toml"
}

# Prints the terminal's own memory in MB, its descriptors and its threads.
sample() {
  local descriptors=("/proc/$terminal/fd/"*) threads=("/proc/$terminal/task/"*)
  awk -v rest="${#descriptors[@]} ${#threads[@]}" '/^Rss(Anon|Shmem)/ { kb += $2 } END { print int(kb / 1000), rest }' \
    "/proc/$terminal/status"
}

# One round of what a user does, which ends with the one pane that it began with.
exercise() {
  local panes=() pane
  panes+=("$("$quadrat" ctl split timeout 600 "$self" --pour)" "$("$quadrat" ctl new-tab timeout 600 "$self" --pour)")
  ctl resize "$((60 + RANDOM % 70))x$((15 + RANDOM % 30))"
  for action in increase_font_size increase_font_size next_tab scroll_to_top reset_font_size; do
    ctl action "$action"
    sleep 0.3
  done
  save_config
  sleep 1
  for pane in "${panes[@]}"; do
    ctl --pane "$pane" send-keys ctrl+c
  done
  sleep 0.5
}

mkfifo "$scratch/display"
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1920x1200x24 3>"$scratch/display" 2>/dev/null &
read -r display <"$scratch/display"
save_config
env -u WAYLAND_DISPLAY DISPLAY=":$display" \
  "$quadrat" --config "$scratch/quadrat.toml" --socket "$QUADRAT_SOCKET" -e "$self" --pour &
terminal=$!

for ((start = SECONDS; SECONDS - start < seconds; )); do
  exercise
  echo "$(((SECONDS - start) * 4 / seconds)) $(sample)" >>"$scratch/samples"
done
ctl quit

# The first quarter is for caches to fill. The last may exceed the second by a tenth.
awk '
  { quarter = $1 < 3 ? $1 : 3; for (i = 2; i <= 4; i++) if ($i > peak[quarter, i]) peak[quarter, i] = $i }
  END {
    print "| quarter | peak MB | descriptors | threads |\n|---:|---:|---:|---:|"
    for (quarter = 0; quarter < 4; quarter++)
      printf "| %d | %d | %d | %d |\n", quarter + 1, peak[quarter, 2], peak[quarter, 3], peak[quarter, 4]
    for (i = 2; i <= 4; i++) if (peak[3, i] > 1.1 * peak[1, i]) growing = 1
    print NR " rounds: " (growing ? "still growing" : "level")
    exit growing
  }' "$scratch/samples"
