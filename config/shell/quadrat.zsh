# Marks prompts and commands (OSC 133) and reports the directory (OSC 7), in zsh.

[[ -o interactive && -z ${_quadrat_start-} ]] || return 0

typeset -g _quadrat_start=$'%{\e]133;A\a%}' _quadrat_input=$'%{\e]133;B\a%}' _quadrat_more=$'%{\e]133;A;k=s\a%}'
# zsh prints its mark for an unfinished line before any hook runs, and that is no part of the output.
typeset -g _quadrat_end=$'%{\e]133;D;%?\a%}'

# Commands and other hooks see the prompts as the user set them.
_quadrat_unwrap() {
    PS1=${${PS1//$_quadrat_start}//$_quadrat_input} PS2=${PS2//$_quadrat_more}
}

# The redirections hide the hooks from `set -x`.
_quadrat_preexec() {
    { builtin emulate -L zsh -o no_xtrace } 2>/dev/null
    _quadrat_unwrap
    builtin print -rn -- $'\e]133;C'${_quadrat_options-}$'\a' >$TTY
}

_quadrat_ended() {
    { builtin local -i code=$?; builtin emulate -L zsh -o no_xtrace } 2>/dev/null
    builtin local fields=${_quadrat_options-} job=''
    # SIGSTOP, SIGTSTP, SIGTTIN and SIGTTOU. A job's state reads suspended:+:PID=suspended, leader first.
    if [[ -n $fields ]] && ((code >= 147 && code <= 150)); then
        job=${${${(v)jobstates[(R)suspended:+:*]}#*:*:}%%=*}
    fi
    builtin print -rn -- $'\e]133;D;'$code$fields${job:+";stopped=$job"}$'\a' >$TTY
    # Unlike bash, zsh adopts the raw mode that a killed program leaves. SIGINT and SIGPIPE are
    # everyday endings, and a stopped job's mode is put aside by zsh itself.
    if ((code > 128 && code <= 192 && code != 130 && code != 141 && (code < 147 || code > 150))); then
        command stty opost icrnl isig iexten icanon echo <$TTY 2>/dev/null
    fi
    _quadrat_unwrap
}

_quadrat_prompt() {
    { builtin emulate -L zsh -o no_xtrace -o extended_glob -o no_multibyte } 2>/dev/null
    builtin local MATCH MBEGIN MEND
    builtin print -rn -- $'\e]7;file://'$HOST${PWD//(#m)[^A-Za-z0-9\/._~-]/%${(l:2::0:)$(([##16]#MATCH))}}$'\a' >$TTY
    # A hook after this one may replace the prompt, and the marks with it.
    if [[ ! -o prompt_percent || $precmd_functions[-1] != _quadrat_prompt ]]; then
        builtin print -rn -- $'\e]133;A\a' >$TTY
    fi
    if [[ -o prompt_percent ]]; then
        _quadrat_unwrap
        PS1=$_quadrat_start$PS1$_quadrat_input PS2=$_quadrat_more$PS2
    fi
    precmd_functions=(_quadrat_ended ${precmd_functions:#_quadrat_(ended|prompt)} _quadrat_prompt)
    preexec_functions=(${preexec_functions:#_quadrat_preexec} _quadrat_preexec)
}

_quadrat_install() {
    { builtin local -i code=$?; builtin emulate -L zsh -o no_xtrace } 2>/dev/null
    if [[ ${(t)PROMPT_EOL_MARK} != *export* ]]; then
        typeset -g PROMPT_EOL_MARK=$_quadrat_end${PROMPT_EOL_MARK-%B%S%#%s%b}
    fi
    typeset -ga precmd_functions preexec_functions
    _quadrat_prompt
    return code
}

# Runs just before the first prompt, so start-up files are free to set the hooks and prompts outright.
builtin sched +0 _quadrat_install
