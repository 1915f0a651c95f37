# Completion for @NAME@. Source it from config.fish.
function __holmgang_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    # Tab must not start a build.
    set -l program (string replace -r '/run$' /build/release/holmgang -- $words[1] | string replace -r '^~/' $HOME/)
    set -l answer
    command -q $program; and set answer ($program __complete $words[2..] "$current" 2>/dev/null)

    string join \n -- $answer[2..]
    test "$answer[1]" = words; and return
    set -l parts (string match -r -- '^(--[^=]*=|\d+=|)(.*)' "$current")
    string join \n -- $parts[2](__fish_complete_path "$parts[3]")
end
complete -c @NAME@ -f -a '(__holmgang_complete)'
