# shellcheck shell=bash
# Marks prompts and commands (OSC 133) and reports the directory (OSC 7), in bash 5.1 and later.
# Source it after everything else that sets the prompt.

[[ $- == *i* && ! -v _quadrat_start ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) || return 0

# After a resize, readline draws only the last line of a prompt again.
_quadrat_start='\e]133;A;redraw=last\a'

# Puts marks around the prompt that $1 names, unless children would see them there.
_quadrat_wrap() {
    builtin local -n _quadrat_text="$1"
    [[ -v $1 && ${_quadrat_text@a} != *r* && $- != *a* ]] || return 0
    _quadrat_text=${_quadrat_text//"\[$2\]"/}
    _quadrat_text=${_quadrat_text//"\[$3\]"/}
    [[ ${_quadrat_text@a} == *x* ]] || _quadrat_text="\[$2\]$_quadrat_text\[$3\]"
}

_quadrat_report_directory() {
    builtin local LC_ALL=C rest="${PWD-}" path='' plain
    while plain=${rest%%[!A-Za-z0-9/._~-]*} && [[ $plain != "$rest" ]]; do
        builtin printf -v path '%s%s%%%02X' "$path" "$plain" "'${rest:${#plain}:1}"
        rest=${rest:${#plain}+1}
    done
    builtin printf '\e]7;file://%s%s\a' "${HOSTNAME-}" "$path$rest"
}

_quadrat_prompt() {
    builtin local status="$?" options="${_quadrat_options-}" output="\e]133;C${_quadrat_options-}\a"
    # SIGSTOP, SIGTSTP, SIGTTIN and SIGTTOU.
    if [[ $options ]] && ((status >= 147 && status <= 150)); then
        options+=";stopped=$(builtin jobs -p %+)"
    fi
    builtin printf '\e]133;D;%s%s\a' "$status" "$options"
    _quadrat_report_directory
    # Printed as well, since the prompt may not take marks, and a later hook may replace it.
    builtin printf %b "$_quadrat_start"
    _quadrat_wrap PS1 "$_quadrat_start" '\e]133;B\a'
    _quadrat_wrap PS2 '\e]133;A;k=s\a' '\e]133;A;k=c\a'
    [[ ${PS0-} == *"$output" ]] || PS0=${PS0+${PS0//"$output"/}}$output
    builtin export -n PS0
}

# The redirections hide the hook from `set -x` and from `exec >file`.
_quadrat_hook='{ _quadrat_prompt; } >/dev/tty 2>/dev/null'
if [[ -v bash_preexec_imported || -v __bp_imported ]]; then
    builtin eval "_quadrat_precmd() $_quadrat_hook"
    precmd_functions+=(_quadrat_precmd)
elif [[ ${_quadrat_debug_trap-} ]]; then
    # Such a trap commonly takes whatever runs after the user's PROMPT_COMMAND for the next command.
    PROMPT_COMMAND=("$_quadrat_hook" "${PROMPT_COMMAND[@]}")
else
    # Each element sees the command's own $?, PIPESTATUS and $_. The first stays the user's, so that assigning
    # to PROMPT_COMMAND works as ever.
    PROMPT_COMMAND=("${PROMPT_COMMAND[@]-}" "$_quadrat_hook")
fi
builtin unset _quadrat_hook
