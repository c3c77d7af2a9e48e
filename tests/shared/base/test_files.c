#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/base/file.h"
#include "tests/support/scratch.h"

static myr_error error;

Test(files, reading_stops_at_the_limit) {
    myr_scratch_write("five", "12345");
    myr_file file;
    cr_assert(myr_file_read("five", 5, &file, &error));
    cr_assert_str_eq(file.data, "12345");
    free(file.data);
    cr_assert_not(myr_file_read("five", 4, &file, &error));
    cr_assert_str_eq(error.text, "five: larger than the limit of 4 bytes");
    cr_assert_not(myr_file_read("/dev/zero", 100000, &file, &error), "a file without an end");
    cr_assert_not(myr_file_read(".", 100000, &file, &error));
}

Test(files, a_pipe_without_a_writer_reads_as_empty) {
    myr_scratch();
    myr_file file;
    cr_assert(!mkfifo("pipe", 0600) && myr_file_read("pipe", 10, &file, &error) && file.size == 0);
    free(file.data);
}

Test(files, writing_keeps_links_and_secrets) {
    myr_scratch_write("real", "old");
    cr_assert(!symlink("real", "link") && myr_file_write_private("link", "new", 3, &error));
    char *content = myr_scratch_read("real");
    cr_assert_str_eq(content, "new");
    free(content);
    struct stat status;
    cr_assert(!stat("real", &status) && (status.st_mode & 0777) == 0600);
    cr_assert(!myr_file_write("no/folder", "", 0, &error) && strstr(error.text, "no/folder"));
}

Test(files, a_secret_comes_from_the_flag_then_the_file_then_the_environment) {
    myr_scratch_write("secret", "filed\r\nignored\n");
    myr_scratch_write("empty", "");
    setenv("SECRET", "inherited", 1);
    char secret[10];
    cr_assert(myr_read_secret("given", "secret", "SECRET", secret, sizeof secret, &error) &&
              !strcmp(secret, "given"));
    cr_assert(myr_read_secret(NULL, "secret", "SECRET", secret, sizeof secret, &error) &&
              !strcmp(secret, "filed"));
    cr_assert(myr_read_secret(NULL, NULL, "SECRET", secret, sizeof secret, &error) &&
              !strcmp(secret, "inherited"));
    cr_assert_not(myr_read_secret(NULL, "empty", "SECRET", secret, sizeof secret, &error));
    cr_assert_not(myr_read_secret("ten bytes!", NULL, "SECRET", secret, sizeof secret, &error));
}

static void expect_path(myr_path path, const char *expected) {
    cr_assert_str_eq(path.text, expected);
}

Test(paths, are_relative_to_their_file) {
    expect_path(myr_path_beside("a/b.json", "c.map"), "a/c.map");
    expect_path(myr_path_beside("b.json", "c.map"), "c.map");
    expect_path(myr_path_beside("a/b.json", "/c.map"), "/c.map");
    expect_path(myr_path_folder("/a"), "/");
    expect_path(myr_path_folder("a"), ".");
    cr_assert(myr_path_has_extension("A.TMX", ".tmx") && !myr_path_has_extension("x", ".tmx"));
}

Test(paths, follow_the_xdg_variables) {
    myr_path expected = myr_scratch_path("myriad/keys/server"), path = myr_data_path("units.json");
    cr_assert(myr_file_exists(path.text));
    cr_assert(myr_user_path_prepare(MYR_USER_STATE, "keys/server", &path, &error));
    expect_path(path, expected.text);
    cr_assert(myr_file_exists("myriad/keys"));
    setenv("HOME", "/home/someone", 1);
    setenv("XDG_CONFIG_HOME", "relative paths are ignored", 1);
    expect_path(myr_user_path(MYR_USER_CONFIG, "a"), "/home/someone/.config/myriad/a");
}
