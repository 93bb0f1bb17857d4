# Marks prompts and commands (OSC 133) and reports the directory (OSC 7), in fish.
# It only listens to events: a wrapped fish_prompt would be what `funcsave` saves.

status is-interactive; or exit

function _quadrat_prompt --on-event fish_prompt
    printf '\e]7;file://%s%s\a\e]133;A\a' $hostname (string escape --style=url -- $PWD)
end

# The process groups of the stopped jobs, with the one that was last in the foreground first.
function _quadrat_stopped_jobs
    jobs --query; or return
    set -lx LC_ALL C
    jobs | string replace --filter --regex '^\d+\t(\d+)\t(\d+%\t)?stopped\t.*' '$1'
end

function _quadrat_preexec --on-event fish_preexec
    set -g _quadrat_stopped_before (_quadrat_stopped_jobs)
    printf '\e]133;C%s;cmdline_url=%s\a' "$_quadrat_options" (string sub --length 200 -- $argv[1] | string escape --style=url)[1]
end

function _quadrat_postexec --on-event fish_postexec
    set -l fields "$status$_quadrat_options"
    # A job that stops leaves $status as it was, so the jobs have to tell.
    set -l job (_quadrat_stopped_jobs)[1]
    if test -n "$job" -a -n "$_quadrat_options"
        if not contains $job $_quadrat_stopped_before; or string match --quiet --regex '\bfg\b' -- $argv[1]
            set fields "148$_quadrat_options;stopped=$job"
        end
    end
    printf '\e]133;D;%s\a' $fields
end
