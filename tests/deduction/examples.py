"""For each technique, a position that needs it and the sentence that it gives."""

from tests.deduction.positions import colours, numbers

NUMBER, COLOUR, JOTS = numbers(), colours(), colours(jots=True)
EXAMPLES = [
    (
        "nothing_scored",
        NUMBER,
        "7346=0,0",
        "Row 1 (7346) scored nothing. So 7, 3, 4 and 6 are out.",
    ),
    (
        "all_scored",
        NUMBER,
        "4356=0,1 5927=0,4",
        "Row 2 (5927) scored four cows, so it has just the right digits. So 5, 9, 2 and 7 are in, "
        "and 0, 1, 3, 4, 6 and 8 are out.",
    ),
    (
        "all_found",
        NUMBER,
        "2346=0,1 1085=0,3 1926=1,0",
        "0, 2, 5 and 8 are in, which makes all four digits. So 3 and 4 are out.",
    ),
    (
        "just_enough_left",
        NUMBER,
        "2856=0,0 3521=0,0",
        "Only 0, 4, 7 and 9 can be in, and the secret needs four digits. So 0, 4, 7 and 9 are in.",
    ),
    (
        "no_bulls",
        NUMBER,
        "4537=0,2 4527=0,1",
        "Row 2 (4527) has no bulls. So 2 cannot go third.",
    ),
    (
        "score_used_up",
        NUMBER,
        "4615=0,1 0684=3,0",
        "Row 1 (4615) scored one cow, so one of its digits is in. 4 is in, which uses up that "
        "score. So 6, 1 and 5 are out.",
    ),
    (
        "strike_and_restate",
        NUMBER,
        "3654=0,1 3467=0,0",
        "Row 1 (3654) scored one cow, so one of its digits is in. 3, 6 and 4 are out, which "
        "leaves only 5. So 5 is in.",
    ),
    (
        "bulls_used_up",
        NUMBER,
        "1954=1,0 6540=0,1 1456=1,1",
        "Row 3 (1456) has one bull. 1 goes first, so that is the bull and the rest of the row is "
        "not in place. So 6 cannot go fourth.",
    ),
    (
        "last_bulls",
        NUMBER,
        "2847=1,3 7650=1,0",
        "Row 2 (7650) has one bull. 6, 5 and 0 are out, which leaves only the first place for the "
        "bull. So 7 goes first.",
    ),
    (
        "last_place",
        COLOUR,
        "rorr=0,2",
        "Red is in. Red cannot go first, third or fourth. That leaves only one place for red. So "
        "red goes second.",
    ),
    (
        "last_symbol",
        COLOUR,
        "rybo=0,0 yrpb=0,1",
        "Only green is left for the third place, because purple cannot go third and the rest are "
        "out. So green goes third.",
    ),
    (
        "no_place_left",
        COLOUR,
        "yryg=0,1 oygy=0,1",
        "Yellow cannot go first, second, third or fourth. That leaves no place for yellow. So "
        "yellow is out.",
    ),
    (
        "copies_in_places",
        COLOUR,
        "yrrp=2,0 bobp=1,0 broo=2,0",
        "Red goes second and third. So red appears at least twice.",
    ),
    (
        "copies_in_a_row",
        JOTS,
        "rrgr=0,2",
        "Row 1 (red red green red) scored two jots, so two of its pegs are in. Without red, the "
        "row has too few pegs left to score that many. So red is in.",
    ),
    (
        "bulls_of_a_kind",
        NUMBER,
        "1293=1,0 5552=1,0",
        "Row 2 (5552) has one bull. 2 cannot go fourth, so the bull must be 5. So 5 is in.",
    ),
    (
        "cows_used_up",
        NUMBER,
        "3450=1,0 0983=1,0",
        "Row 2 (0983) has no cows. 0 cannot go first, so if 0 were in, it would be a cow in that "
        "row. So 0 is out.",
    ),
    (
        "no_more_cows",
        NUMBER,
        "2468=1,0 6481=1,0",
        "Row 2 (6481) has no cows. In a different place, 1 would be a cow. So 1 can go nowhere "
        "but fourth.",
    ),
    (
        "copies_in_the_secret",
        COLOUR,
        "poyy=1,0 gbpr=1,1 gbrg=1,1 yoob=0,2",
        "Blue and yellow are in, which leaves room for only two more pegs. So red appears at most "
        "twice.",
    ),
    (
        "the_rest",
        NUMBER,
        "3584=1,2 4938=0,3 0859=0,3",
        "Row 2 (4938) scored three cows, so three of its digits are in. The secret also has 5. "
        "That makes four, and the secret has only four digits. So 0 is out.",
    ),
    (
        "sure_bull",
        COLOUR,
        "bbbo=1,2",
        "Row 1 (blue blue blue orange) has one bull. Blue appears at least twice. With blue "
        "in the fourth place, blue already makes one bull in that row. Anything else would make "
        "more. So blue goes fourth.",
    ),
    (
        "too_many_bulls",
        COLOUR,
        "bbbo=1,2",
        "Row 1 (blue blue blue orange) has one bull. Wherever you put three blues, the row would "
        "get too many bulls. So blue appears at most twice.",
    ),
    (
        "spoils_two",
        NUMBER,
        "0167=0,4 7481=1,1",
        "Row 2 (7481) has one bull. 4 and 8 are out, so one of the first and fourth places holds "
        "a bull. Moving 1 from one of them to the other would spoil both. So 1 cannot go first.",
    ),
    (
        "reserved_places",
        COLOUR,
        "rpry=0,3 bpgy=0,3 gpop=0,2",
        "Red and green are in. Red and green cannot go first or third. That leaves only the "
        "second and fourth places for red and green, so nothing else can go there. So yellow "
        "cannot go second.",
    ),
    (
        "wrong_order",
        JOTS,
        "rpbr=0,2 bbpb=0,4 pygp=0,1",
        "Row 2 (blue blue purple blue) has just the right pegs, but it did not win. Leaving "
        "purple where it is would give the same order again. So purple cannot go third.",
    ),
    (
        "compare_rows",
        NUMBER,
        "8346=0,2 8263=0,1",
        "Row 1 (8346) has the digits of row 2 (8263), with 4 instead of 2. Its bulls and cows add "
        "up to one more. So 4 is in and 2 is out.",
    ),
    (
        "two_rows_together",
        NUMBER,
        "3148=1,0 0762=1,0",
        "Row 1 (3148) and row 2 (0762) each have one digit in, which makes two. The secret has "
        "four digits, so two must come from outside those rows. Only 5 and 9 are outside those "
        "rows. So 5 and 9 are in.",
    ),
    (
        "two_rows_together",
        NUMBER,
        "3856=2,1 1908=0,2",
        "Row 1 (3856) and row 2 (1908) have three and two digits in, which makes five. They share "
        "only 8, so at most one can be counted twice. That is still at least four different ones, "
        "and the secret has only four digits. So 8 is in, and 2, 4 and 7 are out.",
    ),
    (
        "compare_bulls",
        COLOUR,
        "ggyp=2,0 bgyp=1,2",
        "Row 1 (green green yellow purple) differs from row 2 (blue green yellow purple) only in "
        "the first place, and it has one more bull. So green goes first.",
    ),
    (
        "bulls_overlap",
        NUMBER,
        "9684=3,0 9410=1,1 7206=0,2",
        "Row 1 (9684) and row 2 (9410) both have 9 first. If that were wrong, it would score in "
        "neither row, and where they differ a place scores in one at most. That makes three bulls "
        "in all, but they have four. So 9 goes first.",
    ),
    (
        "more_rows_together",
        NUMBER,
        "5216=0,2 8496=1,0 5899=0,1 3170=1,1",
        "Row 1 (5216), row 2 (8496) and row 4 (3170) have two, one and two digits in, which makes "
        "five. They share only 1 and 6, and 6 is out, so at most one can be counted twice. That "
        "is still at least four different ones, and the secret has only four digits. So 1 is in.",
    ),
    (
        "bulls_cover",
        NUMBER,
        "3450=1,0 0983=1,0",
        "Row 1 (3450) and row 2 (0983) have two bulls between them. 3 and 0 are out. Two bulls "
        "are left to find, with only the second and third places to hold them, one in each. Each "
        "of those places must hold a digit that one of the rows has there. So 1, 2, 6 and 7 "
        "cannot go second or third.",
    ),
    (
        "split_row",
        NUMBER,
        "3195=0,2 5409=0,1 2143=0,1",
        "Row 1 (3195) scored two cows, so two of its digits are in. At most one can come from 9 "
        "and 5, as row 2 (5409) shows. At most one can come from 3 and 1, as row 3 (2143) shows. "
        "It has nothing else, so that is only just enough, and it uses up the scores of the other "
        "two rows. So 4, 0 and 2 are out.",
    ),
    (
        "list_the_ways",
        NUMBER,
        "7651=0,0 4845=1,1",
        "Row 2 (4845) has one bull. 5 is out. The bull must be 4 first, 8 second or 4 third. "
        "Whichever it is, 4 cannot go second.",
    ),
    (
        "joined_rows",
        NUMBER,
        "1784=0,3 6218=2,0 6729=0,1",
        "Row 1 (1784) and row 2 (6218) have three and two digits in, which makes five. At most "
        "one of 7, 6 and 2 can be in, as row 3 (6729) shows. The other four can come only from 1, "
        "8 and 4, and from counting 1 and 8 in both rows. Without 1 or 8, that would be too few. "
        "So 1 and 8 are in.",
    ),
]
