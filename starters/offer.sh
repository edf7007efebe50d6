# Prints a program's command, unless its `main` lies where an earlier one's did. That happens if the
# linker puts the padding last. Such copies are one placement, and must not count as many.
addresses=
offer() {
    address=$(nm "$1" | sed -n 's/ [Tt] .*main.*//p' | tr -d '\n')
    case $addresses in *"($address)"*) return ;; esac
    addresses="$addresses($address)"
    printf '%s\n' "$here/$1"
}

