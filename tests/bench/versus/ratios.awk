# Reads lines of side ("root" or "other"), row, seconds and answers, three rounds of them. Prints each row's median times
# and their ratio, and fails if the two sides' answers differ.
function median(key,    a, b, c) {
    a = seconds[key, 1]; b = seconds[key, 2]; c = seconds[key, 3]
    return (a - b) * (a - c) <= 0 ? a : (b - a) * (b - c) <= 0 ? b : c
}
{
    key = $1 SUBSEP $2
    seconds[key, ++rounds[key]] = $3
    answers[key] = $4 ""
    if ($1 == "root" && rounds[key] == 1) rows[++count] = $2
}
END {
    for (i = 1; i <= count; ++i) {
        ours = "root" SUBSEP rows[i]; theirs = "other" SUBSEP rows[i]
        printf "%s: %.3g s against %.3g s, %.3g times as fast\n", rows[i], median(ours), median(theirs), median(theirs) / median(ours)
        if (answers[ours] != answers[theirs]) {
            printf "The answers differ:\n%s\n%s\n", answers[ours], answers[theirs]
            failed = 1
        }
    }
    exit failed
}
