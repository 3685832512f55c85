# Bash completion for diorama. Commands and options come from the program's own help.
# shellcheck shell=bash
_diorama() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    if [[ $word == -* ]]; then
        choices=$(diorama "${COMP_WORDS[1]}" --help | grep -o '^  --[a-z-]*')
    elif [ "$COMP_CWORD" = 1 ]; then
        choices=$(diorama --help | grep -o '^  [a-z]*')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _diorama diorama
