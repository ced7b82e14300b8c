#include "cli/options.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/suggest.h"
#include "profile/event.h"

enum {
	FIRST_LONG_CODE = 256, /* getopt_long returns this plus the row, for one without a letter */
};

int option_bool(const struct command_option *option, const char *text)
{
	(void)text;
	*(bool *)option->target = true;
	return 0;
}

int option_text(const struct command_option *option, const char *text)
{
	if (!*text)
		return error_set(-EINVAL, "--%s is empty; give it a %s", option->name,
				 option->argument);
	*(const char **)option->target = text;
	return 0;
}

static int refuse_number(const struct command_option *option, const char *kind, const char *text)
{
	return error_set(-EINVAL, "--%s takes a %s from %.10g to %.10g, not `%s`", option->name,
			 kind, option->least, option->most, text);
}

int option_unsigned(const struct command_option *option, const char *text)
{
	guint64 value;

	if (!g_ascii_string_to_unsigned(text, 10, (guint64)option->least, (guint64)option->most,
					&value, NULL))
		return refuse_number(option, "whole number", text);
	*(unsigned *)option->target = value;
	return 0;
}

/* What a unit behind the number multiplies it by; NaN if the option has no such unit. */
static double unit_factor(const struct command_option *option, const char *unit)
{
	static const struct {
		const char *argument, *unit;
		double factor;
	} units[] = {
		{ "SECONDS", "ms", 0.001 }, { "SECONDS", "s", 1 },    { "SECONDS", "m", 60 },
		{ "SECONDS", "min", 60 },   { "SECONDS", "h", 3600 }, { "PERCENT", "%", 1 },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
		if (!strcmp(units[i].argument, option->argument) &&
		    !g_ascii_strcasecmp(units[i].unit, unit))
			return units[i].factor;
	return *unit ? NAN : 1;
}

int option_double(const struct command_option *option, const char *text)
{
	char *end;
	double value = g_ascii_strtod(text, &end);

	value *= unit_factor(option, end);
	if (end == text || !(value >= option->least && value <= option->most))
		return refuse_number(option, "number", text);
	*(double *)option->target = value;
	return 0;
}

/* The position of `text` among the option's choices, or a negative errno. */
static int find_choice(const struct command_option *option, const char *text)
{
	g_auto(GStrv) choices = g_strsplit(option->choices, "|", -1);

	for (int i = 0; choices[i]; i++)
		if (!g_ascii_strcasecmp(choices[i], text))
			return i;

	g_autofree char *list = g_strjoinv(", ", choices);

	return error_set(-EINVAL, "--%s does not know `%s`; choose from %s", option->name, text,
			 list);
}

int option_choice(const struct command_option *option, const char *text)
{
	int position = find_choice(option, text);

	if (position < 0)
		return position;
	*(unsigned *)option->target = position;
	return 0;
}

int option_sources(const struct command_option *option, const char *text)
{
	g_auto(GStrv) names = g_strsplit(text, ",", -1);
	unsigned sources = 0;

	if (!*text)
		return find_choice(option, text);
	for (char **name = names; *name; name++) {
		int bit = find_choice(option, g_strstrip(*name));

		if (bit < 0)
			return bit;
		sources |= 1U << bit;
	}
	*(unsigned *)option->target = sources;
	return 0;
}

static int option_code(const struct command *command, const struct command_option *option)
{
	return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - command->options);
}

static const struct command_option *option_by_code(const struct command *command, int code)
{
	COMMAND_EACH_OPTION(option, command)
		if (option_code(command, option) == code)
			return option;
	return NULL;
}

static int refuse_usage(const struct command *command, const char *problem, const char *word)
{
	return error_set(-EINVAL, "%s `%s`; see `advise %s%s--help`", problem, word, command->name,
			 *command->name ? " " : "");
}

/* The first command that has an option of that name, or NULL. */
static const struct command *owner_of(const char *name)
{
	size_t n;
	const struct command *const *all = command_list(&n);

	for (size_t i = 0; i < n; i++)
		COMMAND_EACH_OPTION(option, all[i])
			if (!strcmp(option->name, name))
				return all[i];
	return NULL;
}

/* Says why getopt_long refused `word`. */
static int refuse_option(const struct command *command, int code, const char *word)
{
	const struct command_option *known = option_by_code(command, optopt);

	if (known && code == ':')
		return error_set(-EINVAL, "--%s needs a value: --%s %s", known->name, known->name,
				 known->argument);
	if (known)
		return error_set(-EINVAL, "--%s takes no value; leave it out", known->name);
	if (optopt && optopt != 'h')
		return refuse_usage(command, "unknown option", (char[]){ '-', (char)optopt, 0 });

	g_autofree char *name = g_strndup(word + 2, strcspn(word + 2, "="));
	struct suggestion suggestion = { .word = name };

	suggestion_offer(&suggestion, "help");
	COMMAND_EACH_OPTION(option, command)
		suggestion_offer(&suggestion, option->name);
	if (suggestion.best)
		return error_set(-EINVAL, "unknown option `%s`; did you mean --%s?", word,
				 suggestion.best);

	const struct command *owner = owner_of(name);

	if (owner)
		return error_set(
			-EINVAL,
			"--%s belongs to `advise %s`; for the options here, see `advise %s%s--help`",
			name, *owner->name ? owner->name : "PROGRAM", command->name,
			*command->name ? " " : "");
	return refuse_usage(command, "unknown option", word);
}

static int parse_with(const struct command *command, int argc, char **argv, const char *letters,
		      const struct option *names)
{
	int code;

	while ((code = getopt_long(argc, argv, letters, names, NULL)) != -1) {
		const struct command_option *option = option_by_code(command, code);

		if (code == 'h')
			return 0;

		int err = option ? option->parse(option, optarg)
				 : refuse_option(command, code, argv[optind - 1]);

		if (err)
			return err;
	}
	if (argc - optind < command->least_operands)
		return error_set(-EINVAL, "too few arguments; write `advise %s %s`", command->name,
				 command->operands);
	if (argc - optind > command->most_operands)
		return refuse_usage(command, "unexpected argument",
				    argv[optind + command->most_operands]);
	return optind;
}

int options_parse(const struct command *command, int argc, char **argv)
{
	g_autoptr(GString) letters = g_string_new(command_takes(command, "PROGRAM") ? "+:h" : ":h");
	g_autoptr(GArray) names = g_array_new(TRUE, TRUE, sizeof(struct option));
	struct option name = { "help", no_argument, NULL, 'h' };

	g_array_append_val(names, name);
	COMMAND_EACH_OPTION(option, command) {
		name = (struct option){ option->name,
					option->argument ? required_argument : no_argument, NULL,
					option_code(command, option) };
		g_array_append_val(names, name);
		if (option->letter)
			g_string_append_printf(letters, "%c%s", option->letter,
					       option->argument ? ":" : "");
	}
	return parse_with(command, argc, argv, letters->str, (struct option *)names->data);
}
