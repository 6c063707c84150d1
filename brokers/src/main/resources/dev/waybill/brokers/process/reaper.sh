# Takes orders from the harness on standard input and answers each with one line. When that pipe
# closes, however the harness ended, it kills every process group it was told of and removes the
# scratch folder.
trap '' HUP INT PIPE TERM
scratch=$(mktemp -d "$1/waybill-XXXXXXXX") || exit 1
echo "$scratch"

groups=' '
while read -r order group; do
  case $order in
    watch) groups="$groups$group " ;;
    forget)
      kill -s KILL -- "-$group"
      groups="${groups%% $group *} ${groups#* $group }"
      ;;
    *) kill -s "$order" -- "-$group" ;;
  esac 2>/dev/null
  echo done
done

for group in $groups; do
  kill -s KILL -- "-$group"
done 2>/dev/null
# A dying process can still finish creating a file.
for attempt in 1 2 3; do
  rm -rf "$scratch" 2>/dev/null && break
  sleep 1
done
