# What zsh reads first in quadrat, as the .zshenv of a ZDOTDIR of ours. It puts the user's own back, so zsh
# finds the other start-up files by itself.

_quadrat_script=$ZDOTDIR/quadrat.zsh
_quadrat_options=';aid=quadrat'
if [[ -n ${QUADRAT_ZDOTDIR+set} ]]; then ZDOTDIR=$QUADRAT_ZDOTDIR; else builtin unset ZDOTDIR; fi
builtin source $_quadrat_script
builtin unset QUADRAT_ZDOTDIR _quadrat_script

if [[ -e ${ZDOTDIR-$HOME}/.zshenv ]]; then
    builtin source ${ZDOTDIR-$HOME}/.zshenv
elif [[ ! -e ${ZDOTDIR-$HOME}/.zshrc ]]; then
    # zsh took this file for a sign that the user needs no help with a first set-up.
    builtin zmodload -s zsh/newuser && builtin zmodload -u zsh/newuser
fi
