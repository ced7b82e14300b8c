#include "cJSON.h"
#include "driver.h"

static void parse(void)
{
	REPEAT(1)
		cJSON_Delete(cJSON_Parse(text));
}

static void walk(void)
{
	cJSON *root = cJSON_Parse(text), *item, *field;

	REPEAT(1)
		for (item = root->child; item; item = item->next)
			for (field = item->child; field; field = field->next)
				sink += field->valueint;
}

static void by_index(void)
{
	cJSON *root = cJSON_Parse(text);

	REPEAT(1) {
		cJSON *item = root->child;

		for (int i = 0; setting ? i < cJSON_GetArraySize(root) : !!item;
		     i++, item = item->next)
			sink += cJSON_GetObjectItem(item, "score")->valueint;
	}
}

/* Looks up the keys of an object, by name or through a table of its members. */
static void lookup(void)
{
	enum {
		KEYS = 400
	};
	static char names[KEYS][16];
	cJSON *object = cJSON_CreateObject(), *members[KEYS];

	for (int i = 0; i < KEYS; i++) {
		snprintf(names[i], sizeof(names[i]), "key%d", i);
		members[i] = cJSON_AddNumberToObject(object, names[i], i);
	}
	REPEAT(2000) {
		uint32_t i = next_random() % KEYS;

		sink += (setting ? cJSON_GetObjectItem(object, names[i]) : members[i])->valueint;
	}
}

/* Passes numbers to a next stage as text, or as they are. */
static void hand_over(void)
{
	static char buffer[1 << 16];
	double values[500];

	for (int i = 0; i < 500; i++)
		values[i] = next_random() / 7.0;
	cJSON *array = cJSON_CreateDoubleArray(values, 500);

	REPEAT(4) {
		if (setting)
			cJSON_PrintPreallocated(array, buffer, sizeof(buffer), 0);
		cJSON_Delete(setting ? cJSON_Parse(buffer) : cJSON_Duplicate(array, 1));
	}
}

MAIN(JOB(parse), JOB(walk), JOB(by_index), JOB(lookup), JOB(hand_over))
