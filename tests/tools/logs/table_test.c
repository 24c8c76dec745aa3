#include "tests/tools/logs/read_text.h"
#include "tools/logs/cells.h"

static void a_header_names_the_columns_in_any_order_and_spelling(void **state)
{
    expect_walk("time,id,x,y\n0,7,1.5,-2\n0.4,7,1250.25,3");
    expect_walk("Pos Y [m],velocity x,TrackID,Pos X [m],Time (ms)\n-2,9,7,1.5,100\n3,9,7,1250.25,500\n");
    expect_walk(
        "Run 3, hall 2\n\n\"frame\",\"person\",\"x\",\"y\"\n5,7,1.5,-2\n,,,\n15,7.0,\"1,250.25\",3\n");
}

static void a_column_without_a_name_keeps_its_place(void **state)
{
    expect_walk(";time;id;x;y\n0;0;7;1.5;-2\n1;0.4;7;1250.25;3\n");
    expect_walk("\ttime\tid\tx\ty\n0\t0\t7\t1.5\t-2\n1\t0.4\t7\t1250.25\t3\n");
    expect_walk("time;id;x;y;\n0;7;1.5;-2;0\n0.4;7;1250.25;3;1\n");
    expect_walk("#\ttime\tid\tx\ty\n0\t0\t7\t1.5\t-2\n1\t0.4\t7\t1250.25\t3\n");
    expect_walk("#\ttime\tid\tx\ty\tz\n0\t7\t1.5\t-2\t9\n0.4\t7\t1250.25\t3\t9\n");
}

static void four_bare_columns_are_frame_id_x_y_at_25_frames_a_second(void **state)
{
    expect_walk("0.0\t7.0\t1.5\t-2\n10.0\t7.0\t1250.25\t3\n");
    assert_contains(remarks, "assuming --columns frame,id,x,y");
    assert_contains(remarks, "assuming 25 frames a second");
    expect_walk("  0.0e+00   7.0e+00   1.5e+00  -2.0e+00\n  1.0e+01   7.0e+00   1.25025e+03   3.0e+00\n");
}

static void petrack_gives_its_columns_and_frame_rate_in_comments(void **state)
{
    expect_walk("# PeTrack project: a.pet\n# framerate: 50 fps\n# id frame x/m y/m z/m\n7 0 1.5 -2 1.76\n7 "
                "20 1250.25 3 1.76\n");
    expect_walk(
        "# framerate: 50.00\n# id frame x/cm y/cm z/cm\n7\t0\t1.5\t-2\t176\n7\t20\t1250.25\t3\t176\n");
}

static void flags_overrule_the_file(void **state)
{
    const char *file = "# framerate: 50 fps\n7 9 -2 1.5 0\n7 9 3 1250.25 4\n";
    assert_string_equal(read_with(file, (struct log_options){10, "id,-,y,x,frame"}), WALK);
    assert_contains(read_with(file, (struct log_options){.columns = "id,when,x,y"}), "not \"when\"");
    assert_string_equal(read_with("t,id,a,b\n0,7,1.5,-2\n400,7,1250.25,3\n",
                                  (struct log_options){.columns = "x=a,y=4,time_ms=t"}),
                        WALK);
}

static void decimal_commas_are_read_and_a_doubtful_one_is_remarked_on(void **state)
{
    expect_walk("time;id;x;y\n0;7;1,5;-2\n0,4;7;1.250,25;3\n");
    expect_walk("time,id,x,y\n0,7,\"1,5\",\xe2\x88\x92"
                "2\n\"0,4\",7,\"1 250,25\",3\n");
    assert_string_equal(read_text("time;id;x;y\n0;7;1,250;3\n"), "0.000 7 1.25 3;");
    assert_contains(remarks, "--decimal");
    assert_string_equal(read_with("time;id;x;y\n0;7;1,250;3\n", (struct log_options){.decimal = "."}),
                        "0.000 7 1250 3;");
    assert_contains(read_text("time,id,x,y\n0,7,1,5,2,5\n"), "decimal commas");
}

static void any_encoding_and_line_ending_gives_the_same_names(void **state)
{
    const char *expected = "0.000 Zoë 1 2;1.000 Zoë 3 4;";
    const char latin[] = "time,id,x,y\r0,Zo\xeb,1,2\r1,Zo\xeb,3,4\r";
    assert_string_equal(read_text(latin), expected);
    assert_string_equal(read_text("\xef\xbb\xbftime,id,x,y\r\n0,Zoë,1,2\r\n1,Zoë,3,4\r\n"), expected);
    for (size_t low = 0; low <= 1; low++) {
        uint8_t wide[2 * sizeof latin] = {0xfe, 0xfe};
        wide[low] = 0xff;
        for (size_t i = 0; latin[i]; i++)
            wide[2 + 2 * i + low] = latin[i];
        assert_string_equal(read_bytes(wide, sizeof wide, (struct log_options){0}), expected);
        assert_string_equal(read_bytes(wide + 2, sizeof wide - 2, (struct log_options){0}), expected);
    }
}

static void bytes_that_are_like_no_encoding_are_refused_as_no_log(void **state)
{
    assert_contains(read_text("\x85\x85\x85"), "not a log");
    assert_contains(read_text("3,\xbb"), "not a log");
}

static void a_name_is_read_wherever_in_a_long_file_it_first_stands(void **state)
{
    const size_t block_bytes = 256 << 10;
    const char *start = "time,id,x,y\n0,7,1,2\n#";
    /* So that the first block ends before, within and after its letter. */
    for (size_t shift = 0; shift < 16; shift++) {
        struct buffer file = {0};
        buffer_printf(&file, "%s%*s\n1,Søren,3,4\n2,S\xf8ren,5,6\n3,\x80\xe9,7,8\n", start,
                      (int)(block_bytes - strlen(start) - shift), "");
        assert_string_equal(read_text(buffer_text(&file)),
                            "0.000 7 1 2;1.000 Søren 3 4;2.000 Søren 5 6;3.000 €é 7 8;");
        buffer_free(&file);
    }
}

static void time_may_be_unix_time_a_date_or_a_spreadsheets_days(void **state)
{
    const char *const times[][2] = {
        {"1557995040.1", "1557995040.5"},
        {"1557995040100", "1557995040500"},
        {"1557995040100000000", "1557995040500000000"},
        {"2024-02-29T23:59:59.8Z", "2024-03-01T02:00:00.2+02:00"},
        {"31.12.2023 23:59:59,8", "01.01.2024 00:00:00,2"},
        {"5/31/2024 11:59:59.8 PM", "6/1/2024 12:00:00.2 AM"},
        {"31 May 2024 23:59:59.8", "June 1, 2024 00:00:00.2"},
        {"23:59:59.8", "00:00:00.2"},
        {"45433.5", "45433.5000046296"},
        {"45433.5", "45433.9"},
    };
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        char file[256];
        snprintf(file, sizeof file, "time;id;x;y\n%s;7;1.5;-2\n%s;7;1250.25;3\n", times[i][0], times[i][1]);
        expect_walk(file);
    }
}

static void a_log_sorted_by_person_may_pass_midnight_both_ways(void **state)
{
    assert_string_equal(
        read_text("time,id,x,y\n23:59:58,1,0,0\n00:00:01,1,0,0\n23:59:59,2,0,0\n00:00:02,2,0,0\n"),
        "0.000 1 0 0;3.000 1 0 0;1.000 2 0 0;4.000 2 0 0;");
    assert_contains(remarks, "its clock wraps, every 86400 s");
}

static void a_bad_row_is_reported_with_its_line_and_left_out(void **state)
{
    expect_walk("time,id,x,y\r\n0,7,1.5,-2\r\n\r\n0.1,7,NaN,0\r\n0.2,7,1\r\n0.3,7,1,2,3\r\n#DIV/"
                "0!,7,1,2\r\n# a note\r\n"
                "0.4,7,1250.25,3\r\n");
    assert_contains(remarks, ":4: x is \"NaN\", not a number");
    assert_contains(remarks, ":5: y is missing");
    assert_contains(remarks, ":6: there are 5 cells, not 4");
    assert_contains(remarks, ":7: time is \"#DIV/0!\"");
    assert_null(strstr(remarks, ":8:"));
}

static void lines_are_counted_across_the_pieces_of_a_long_file(void **state)
{
    /* Rows of 13 bytes behind titles of 13 lengths, so that a piece ends at every place in a row. */
    for (int title = 1; title <= 13; title++) {
        struct buffer file = {0};
        buffer_printf(&file, "%*s\r\n", title, "#");
        for (int frame = 0; frame < 21000; frame++)
            buffer_printf(&file, "%05d 7 1 2\r\n", frame);
        buffer_printf(&file, "0 7 1\r\n");
        assert_contains(read_text(buffer_text(&file)), "839.960 7 1 2;");
        assert_contains(remarks, ":21002: y is missing");
        assert_null(strstr(strstr(remarks, "left out") + 1, "left out"));
        buffer_free(&file);
    }
}

static void a_file_that_is_no_log_is_refused_with_the_cause(void **state)
{
    assert_contains(read_text(""), "it is empty");
    assert_contains(read_text("time,id,x,y\n"), "no row of numbers");
    assert_contains(read_text("id,x,y\n0,1,2\n"), "cannot find its time column");
    assert_contains(read_text("PK\x03\x04 and so on"), "save it as CSV");
    assert_contains(read_text("1 2 3 4 5 6 7\n"), "--columns");
    assert_contains(read_text("time,id,x,y\n0,7,,2\n"), "no position");
}

static void obsmat_has_y_after_z(void **state)
{
    expect_walk("   7.8000000e+02   7.0000000e+00   1.5000000e+00   0.0000000e+00  -2.0000000e+00   "
                "1.0000000e+00   0.0000000e+00   1.7000000e-01\n"
                "   7.9000000e+02   7.0000000e+00   1.2502500e+03   0.0000000e+00   3.0000000e+00   "
                "1.0000000e+00   0.0000000e+00   1.7000000e-01\n");
    assert_string_equal(format, "obsmat");
    expect_walk("780;7;1,5;0;-2;1;0;0,17\r\n790;7;1250,25;0;3;1;0;0,17\r\n");
    expect_walk("frame id pos_x pos_z pos_y v_x v_z v_y\n780 7 1.5 0 -2 1 0 1\n790 7 1250.25 0 3 1 0 1\n");
}

/* Two people on a circle of 5 m at 1 m/s, every 0.4 s for 8 s. `turn` swings the velocities off their course.
 */
static const char *read_obsmat(const char *header, double rate, double turn, struct log_options options)
{
    struct buffer file = {0};
    buffer_printf(&file, "%s", header);
    for (int step = 0; step <= 20; step++) {
        for (int id = 1; id <= 2; id++) {
            double angle = id + 0.4 * step / 5;
            buffer_printf(&file, "%g %d %.4f 0 %.4f %.4f 0 %.4f\n", 780 + 0.4 * step * rate, id,
                          5 * cos(angle), 5 * sin(angle), -sin(angle + turn), cos(angle + turn));
        }
    }
    const char *samples = read_with(buffer_text(&file), options);
    buffer_free(&file);
    return samples;
}

static void obsmat_has_the_frame_rate_that_its_velocities_imply(void **state)
{
    const struct log_options no_flags = {0};
    assert_contains(read_obsmat("", 15, 0, no_flags), ";8.000 2 ");
    assert_contains(remarks, "assuming 15 frames a second, as its velocities imply; --fps");
    assert_contains(read_obsmat("", 25, 0, no_flags), ";8.000 2 ");
    assert_contains(read_obsmat("frame id pos_x pos_z pos_y v_x v_z v_y\n", 15, 0, no_flags), ";8.000 2 ");
    assert_contains(read_obsmat("", 15, 0, (struct log_options){.columns = "frame,id,y,-,x"}), ";8.000 2 ");
    read_obsmat("", 12.5, 0, no_flags);
    assert_contains(remarks, "assuming 12.5");
}

static void a_stated_frame_rate_wins_and_stray_velocities_give_none(void **state)
{
    assert_contains(read_obsmat("", 15, 0, (struct log_options){10}), ";12.000 2 ");
    assert_contains(read_obsmat("# 10 fps\n", 15, 0, (struct log_options){0}), ";12.000 2 ");
    assert_contains(read_obsmat("", 15, 1, (struct log_options){0}), ";4.800 2 ");
    assert_contains(remarks, "assuming 25 frames a second;");
}

static void the_exponent_form_is_read_as_the_c_library_reads_it(void **state)
{
    const char *const numbers[] = {"1.2345678e+02", "-9.9999999e-07", "0.0e+00",
                                   "8.4565157e+29", "3.0e-23",        "1.23456789012345e-08"};
    double number;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        assert_true(cell_to_number((struct span){numbers[i], strlen(numbers[i])}, '.', &number));
        assert_near(number, strtod(numbers[i], NULL), 0);
    }
    assert_true(cell_to_number((struct span){"1.250e+02", 9}, ',', &number));
    assert_near(number, 125, 0);
    assert_false(cell_to_number((struct span){"1.2x4e+02", 9}, '.', &number));
}

static void a_person_stands_at_the_bottom_centre_of_a_mot_box(void **state)
{
    expect_walk("1,7,0.5,-6,2,4,1,-1,-1,-1\n11,7,1250,1,0.5,2,1,-1,-1,-1\n");
    assert_string_equal(format, "mot");
    expect_walk("1;7;0,5;-6;2;4;1;9,5;9,5;0\n11;7;1250;1;0,5;2;1;9,5;9,5;0\n");
    expect_walk("frame,id,bb_left,bb_top,bb_width,bb_height,conf,x,y,z\n1,7,0.5,-6,2,4,1,-1,-1,-1\n11,7,1250,"
                "1,0.5,2,1,-1,-1,-1\n");
    /* Class 3 is a car. */
    expect_walk("1,7,0.5,-6,2,4,1,1,0.8\n1,8,9,9,9,9,0,3,1\n11,7,1250,1,0.5,2,1,1,1\n");
    assert_contains(remarks, "only the classes of people");
}

static void a_negative_number_may_be_in_brackets_or_end_in_its_minus(void **state)
{
    expect_walk("1,7,0.5,(6),2,4,1,(1),(1),(1)\n11,7,1250,1,0.5,2,1,(1),(1),(1)\n");
    assert_string_equal(format, "mot");
    assert_string_equal(read_text("1,1-,0.5,6-,2,4,1,1-,1-,1-\n2,(1),0.5,6-,2,4,1,1-,1-,1-\n"),
                        "0.000 1 1.5 -2;0.040 1 1.5 -2;");
    assert_contains(remarks, "by nearness");
    assert_string_equal(read_text("time;id;x;y\n0;(2);(1.250,5);0,25-\n"), "0.000 (2) -1250.5 -0.25;");
    assert_contains(read_text("time,id,x,y\n0,7,(-1),2\n1,7,--,2\n2,7,(),2\n"), "no position");
}

static void x_and_y_beside_a_size_may_be_a_corner(void **state)
{
    const char *file = "frame,id,x,y,w,h\n1,7,0.5,-6,2,4\n11,7,1250,1,0.5,2\n";
    assert_contains(read_text(file), "0.000 7 0.5 -6;");
    assert_contains(remarks, "--columns left=3,top=4");
    assert_string_equal(read_with(file, (struct log_options){.columns = "left=3,top=4"}), WALK);
}

static void rows_without_ids_are_joined_by_nearness(void **state)
{
    const char *expected = "0.000 1 0 0;0.000 2 100 0;1.000 2 99 0;1.000 1 1 0;";
    assert_string_equal(read_text("time,x,y\n0,0,0\n0,100,0\n1,99,0\n1,1,0\n"), expected);
    assert_contains(remarks, "--columns id=");
    assert_string_equal(read_text("time,id,x,y\n0,,0,0\n0,,100,0\n1,,99,0\n1,,1,0\n"), expected);
    assert_string_equal(read_text("time,id,x,y\n0,-1,0,0\n0,-1.0,100,0\n1," TRUE_MINUS "1,99,0\n1,-1,1,0\n"),
                        expected);
    assert_string_equal(read_text("time,id,x,y\n0,-1,0,0\n0,1,100,0\n"), "0.000 2 0 0;0.000 1 100 0;");
}

static void a_commented_header_has_as_many_columns_as_the_rows(void **state)
{
    expect_walk("#,framerate:,50,fps\n#,id,frame,x/m,y/m,z/m\n7,0,1.5,-2,1.76\n7,20,1250.25,3,1.76\n");
    expect_walk("#;id;frame;x/m;y/m;z/m\n7;0;1,5;-2;1,76\n7;10;1250,25;3;1,76\n");
    expect_walk("# Columns: id frame x y z\n7 0 1.5 -2 1.76\n7 10 1250.25 3 1.76\n");
}

static void prose_gives_no_columns_and_only_its_frame_rate(void **state)
{
    const char *const titles[] = {"# x and y in metres, 50 fps",
                                  "# frame number, pedestrian id, x and y in metres\n# Camera 1 fps: 50",
                                  "x and y in metres\nHall 2, 50 fps, take 3",
                                  "# Camera 1 50fps",
                                  "# 50 fps: hall 2",
                                  "# Camera 2 fps 50",
                                  "# framerate: 100/2",
                                  "# framerate: unknown, camera 2\n# 50 fps, 2015",
                                  "# Run 3, frame rate [Hz] 50"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        char file[256];
        snprintf(file, sizeof file, "%s\n0 7 1.5 -2\n20 7 1250.25 3\n", titles[i]);
        expect_walk(file);
    }
}

static void motion_tells_which_bare_column_has_the_ids(void **state)
{
    const char *two = "0.000 1 0 0;0.000 2 9 0;0.040 1 0.1 0;0.040 2 9.1 0;";
    assert_string_equal(read_text("1 1 0 0 1.7\n1 2 9 0 1.7\n2 1 0.1 0 1.7\n2 2 9.1 0 1.7\n"), two);
    assert_string_equal(read_text("1 1 0 0 1.7\n2 1 9 0 1.7\n1 2 0.1 0 1.7\n2 2 9.1 0 1.7\n"), two);
    expect_walk("0,7,1.5,-2,adult,x\n10,7,1250.25,3,adult,x\n");
}

static void headers_of_common_tools_are_understood(void **state)
{
    expect_walk("id,timestamp,track_id,x,y\n1,0,7,1.5,-2\n2,0.4,7,1250.25,3\n");
    expect_walk(
        "frame,id,object_id,x,y,xmin,ymin,xmax,ymax\n0,7,0,1.5,-2,8,8,9,9\n10,7,0,1250.25,3,8,8,9,9\n");
    expect_walk("Date and time,x,y,id\n1710496800,1.5,-2,7\n1710496800.4,1250.25,3,7\n");
    assert_string_equal(read_with("when,who,east,north,notes and remarks\n0,7,1.5,-2,a\n0.4,7,1250.25,3,b\n",
                                  (struct log_options){.columns = "time=when,id=who,x=east,y=north"}),
                        WALK);
    expect_walk("Datum;Uhrzeit;ID;X;Y\n15.03.2024;12:00:00,0;7;1,5;-2\n15.03.2024;12:00:00,4;7;1250,25;3\n");
    expect_walk("\"time\" \"id\" \"x\" \"y\"\n\"1\" 0 7 1.5 -2\n\"2\" 0.4 7 1250.25 3\n");
    expect_walk("time,id,x,y\nms,,m,m\n0,7,1.5,-2\n400,7,1250.25,3\n");
    assert_null(strstr(remarks, "left out"));
    expect_walk("frame,id,x1,y1,x2,y2\n0,7,1,-6,2,-2\n10,7,1250,1,1250.5,3\n");
    expect_walk("frame,id,x_min,x_max,y_min,y_max\n0,7,1,2,-6,-2\n10,7,1250,1250.5,1,3\n");
    assert_contains(read_text("time,x1,y1,x2,y2\n0,1,1,2,2\n"), "--columns");
    expect_walk("frame,id,left,top,width,height,conf,class,visibility\n1,7,0.5,-6,2,4,1,1,0.8\n"
                "1,8,9,9,9,9,0,3,1\n11,7,1250,1,0.5,2,1,1,1\n");
}

static void what_looks_wrong_is_said(void **state)
{
    read_text("time,frame,id,x,y\n5,0,7,1,1\n5,1,7,2,1\n5,2,7,3,1\n");
    assert_contains(remarks, "--columns frame=");
    assert_string_equal(read_text("id,time,x,y\nAnn,0,1,1\n#2,0,3,3\n# 3,0,5,5\n"),
                        "0.000 Ann 1 1;0.000 #2 3 3;");
    assert_contains(remarks, "\"#2\" on line 3 is an id");
}

RUN_TESTS(TEST(a_commented_header_has_as_many_columns_as_the_rows),
          TEST(prose_gives_no_columns_and_only_its_frame_rate),
          TEST(motion_tells_which_bare_column_has_the_ids), TEST(headers_of_common_tools_are_understood),
          TEST(what_looks_wrong_is_said), TEST(obsmat_has_y_after_z),
          TEST(obsmat_has_the_frame_rate_that_its_velocities_imply),
          TEST(a_stated_frame_rate_wins_and_stray_velocities_give_none),
          TEST(the_exponent_form_is_read_as_the_c_library_reads_it),
          TEST(a_person_stands_at_the_bottom_centre_of_a_mot_box),
          TEST(a_negative_number_may_be_in_brackets_or_end_in_its_minus),
          TEST(x_and_y_beside_a_size_may_be_a_corner), TEST(rows_without_ids_are_joined_by_nearness),
          TEST(a_header_names_the_columns_in_any_order_and_spelling),
          TEST(a_column_without_a_name_keeps_its_place),
          TEST(four_bare_columns_are_frame_id_x_y_at_25_frames_a_second),
          TEST(petrack_gives_its_columns_and_frame_rate_in_comments), TEST(flags_overrule_the_file),
          TEST(decimal_commas_are_read_and_a_doubtful_one_is_remarked_on),
          TEST(any_encoding_and_line_ending_gives_the_same_names),
          TEST(bytes_that_are_like_no_encoding_are_refused_as_no_log),
          TEST(a_name_is_read_wherever_in_a_long_file_it_first_stands),
          TEST(time_may_be_unix_time_a_date_or_a_spreadsheets_days),
          TEST(a_log_sorted_by_person_may_pass_midnight_both_ways),
          TEST(a_bad_row_is_reported_with_its_line_and_left_out),
          TEST(lines_are_counted_across_the_pieces_of_a_long_file),
          TEST(a_file_that_is_no_log_is_refused_with_the_cause))
