#include "proto/os/options.h"

#include "proto/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void options_refuse(const char *command_name, const char *format, ...)
{
    char message[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", command_name, message, command_name);
    exit(EXIT_USAGE);
}

void options_print_version(void)
{
    printf("%s %s\n", program_invocation_short_name, SCOOT_VERSION);
}

static void print_flag(const char *name, const char *value_name, const char *help)
{
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", name, value_name ? value_name : "");
    printf("  %-23s %s\n", usage, help);
}

static void print_help(const struct command *command)
{
    printf("Usage: %s%s%s [OPTIONS]\n\n%s\n\nOptions:\n", command->name, command->operand ? " " : "",
           command->operand ? command->operand : "", command->summary);
    for (int group = 0; group < MAX_FLAG_GROUPS; group++)
        for (const struct flag *flag = command->flags[group]; flag && flag->name; flag++)
            print_flag(flag->name, flag->value_name, flag->help);
    print_flag("help", NULL, "show this text");
    print_flag("version", NULL, "show the version");
}

static const struct flag *find_flag(const struct command *command, const char *argument, int *group)
{
    char name[64];
    const char *start = argument + strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    struct suggestion suggestion = {.wrong = name};
    suggestion_offer(&suggestion, "help");
    suggestion_offer(&suggestion, "version");
    for (*group = 0; *group < MAX_FLAG_GROUPS; ++*group) {
        for (const struct flag *flag = command->flags[*group]; flag && flag->name; flag++) {
            if (start == argument + 2 && strcmp(flag->name, name) == 0)
                return flag;
            suggestion_offer(&suggestion, flag->name);
        }
    }
    options_refuse(command->name, "unknown option %s%s", argument,
                   suggestion_text(&suggestion, "--", "").text);
}

static bool is_in_range(const struct flag *flag, double number)
{
    return number >= flag->min && number <= flag->max && (flag->number || number == floor(number));
}

static void set_flag(const struct command *command, const struct flag *flag, const char *value)
{
    double numbers[2];
    if (flag->text) {
        *flag->text = value;
    } else if (flag->endpoint) {
        if (!endpoint_parse(value, flag->endpoint))
            options_refuse(command->name, "--%s takes HOST:PORT, not \"%s\"", flag->name, value);
    } else if (flag->size) {
        if (text_to_numbers(value, "xX", numbers, 2) != 2 || !is_in_range(flag, numbers[0]) ||
            !is_in_range(flag, numbers[1]))
            options_refuse(command->name, "--%s takes WIDTHxHEIGHT, each from %.0f to %.0f, not \"%s\"",
                           flag->name, flag->min, flag->max, value);
        *flag->size = (struct size){(int)numbers[0], (int)numbers[1]};
    } else if (!text_to_number(value, strlen(value), numbers) || !is_in_range(flag, numbers[0])) {
        options_refuse(command->name, "--%s takes a %snumber from %.10g to %.10g, not \"%s\"", flag->name,
                       flag->integer ? "whole " : "", flag->min, flag->max, value);
    } else if (flag->integer) {
        *flag->integer = (int)numbers[0];
    } else {
        *flag->number = numbers[0];
    }
}

/* Returns how many arguments after the flag it took. */
static int take_flag(const struct command *command, const char *argument, const char *next)
{
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
        print_help(command);
        exit(EXIT_SUCCESS);
    }
    if (strcmp(argument, "--version") == 0) {
        options_print_version();
        exit(EXIT_SUCCESS);
    }
    int group;
    const struct flag *flag = find_flag(command, argument, &group);
    const char *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : next;
    if (flag->on && equals)
        options_refuse(command->name, "--%s takes no value", flag->name);
    if (!flag->on && !value)
        options_refuse(command->name, "--%s needs a value: %s", flag->name, flag->value_name);
    if (flag->on)
        *flag->on = true;
    else
        set_flag(command, flag, value);
    if (command->on_flag)
        command->on_flag(command->context, group, flag, flag->on ? NULL : value);
    return !flag->on && !equals;
}

const char *options_parse(const struct command *command, int argc, char **argv)
{
    const char *operand = NULL;
    bool takes_flags = true;
    for (int i = 1; i < argc; i++) {
        if (takes_flags && strcmp(argv[i], "--") == 0)
            takes_flags = false;
        else if (takes_flags && argv[i][0] == '-' && argv[i][1] != '\0' &&
                 !isdigit((unsigned char)argv[i][1]))
            i += take_flag(command, argv[i], argv[i + 1]);
        else if (command->operand && !operand)
            operand = argv[i];
        else if (command->more_operands)
            buffer_printf(command->more_operands, "%s%s", command->more_operands->size ? " " : "", argv[i]);
        else
            options_refuse(command->name, "unexpected argument \"%s\"", argv[i]);
    }
    if (!operand && command->operand && command->operand[0] != '[')
        options_refuse(command->name, "%s is missing", command->operand);
    return operand;
}
