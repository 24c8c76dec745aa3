#!/usr/bin/env bash
# describe.sh FOLDER PROGRAM...: writes FOLDER/man1 and FOLDER/completions from what each program's --help says.
set -euo pipefail
shopt -s inherit_errexit

here=$(dirname "$0")
out=$1
shift
mkdir -p "$out/man1" "$out/completions"

# man_page NAME HELP [PURPOSE]
man_page() {
    local other see_also=
    for other in scoot scootd scoot-render scoot-sense; do
        [[ $other == "$1" ]] || see_also+="${see_also:+, }$other(1)"
    done
    awk -f "$here/man.awk" -v page="$1" -v purpose="${3:-}" -v version="$version" -v see_also="$see_also" \
        <<<"$2" | gzip -9n >"$out/man1/$1.1.gz"
}

flags_in() { awk '/^  --/ { printf "%s ", $1 }' <<<"$1"; }

# One arm of the completion's `case` for each subcommand, whose page is written on the way.
subcommands() {
    local names=() name purpose help
    while read -r name purpose; do
        help=$("$program" "$name" --help)
        man_page "${program##*/}-$name" "$help" "$purpose"
        names+=("$name")
        echo "    *:$name) words='$(flags_in "$help")' ;;"
    done < <(sed -n '/^Commands:$/,/^$/s/^  //p' <<<"$1")
    echo "    1:*) words='${names[*]} --help --version' ;;"
}

for program; do
    name=${program##*/}
    version=$("$program" --version)
    version=${version##* }
    help=$("$program" --help)
    if [[ $help == *$'\nCommands:\n'* ]]; then
        man_page "$name" "$help" 'start, feed, check and control shows'
        # The last arm goes first: a whole subcommand may still be the start of another.
        arms=$(subcommands "$help" | tac)
    else
        man_page "$name" "$help"
        arms="    *) words='$(flags_in "$help")' ;;"
    fi

    # Whatever is neither a flag nor a subcommand is left to the shell, which offers files.
    cat >"$out/completions/$name" <<END
# Bash completion for $name, generated from its --help.
_${name//-/_}() {
    local words=
    case \$COMP_CWORD:\${COMP_WORDS[1]} in
$arms
    esac
    COMPREPLY=()
    if [[ \$2 == -* || \$words != -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "\$words" -- "\$2")
    fi
}
complete -o default -F _${name//-/_} $name
END
done
