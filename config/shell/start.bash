# shellcheck shell=bash disable=SC1090,SC1091
# What bash reads first in quadrat: the files that it would have read, and then the integration.

_quadrat_script=${QUADRAT_START%/*}/quadrat.bash
_quadrat_options=';aid=quadrat'
_quadrat_file=${QUADRAT_RCFILE-~/.bashrc}
builtin unset QUADRAT_START QUADRAT_RCFILE

if builtin shopt -q login_shell; then
    # A login shell takes a file of ours only in POSIX mode, through ENV. This undoes all of that.
    builtin set +o posix
    builtin shopt -u inherit_errexit
    if [[ -v QUADRAT_ENV ]]; then ENV=$QUADRAT_ENV; else builtin unset ENV; fi
    builtin unset QUADRAT_ENV
    [[ ${HISTFILE@a} == *x* ]] || HISTFILE=~/.bash_history
    [[ ${MAILCHECK@a} == *x* ]] || MAILCHECK=60
    [[ ! -r /etc/profile ]] || builtin source /etc/profile
    for _quadrat_file in ~/.bash_profile ~/.bash_login ~/.profile; do
        [[ ! -e $_quadrat_file ]] || break
    done
fi
[[ ! -e $_quadrat_file ]] || builtin source "$_quadrat_file"

# A sourced file cannot see this trap.
_quadrat_debug_trap=$(builtin trap -p DEBUG)
builtin source "$_quadrat_script"
builtin unset _quadrat_script _quadrat_file _quadrat_debug_trap
