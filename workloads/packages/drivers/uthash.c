#include "driver.h"

static unsigned hash_mask = ~0u;
#define HASH_FUNCTION(key, length, hash)                                                           \
	do {                                                                                       \
		HASH_JEN(key, length, hash);                                                       \
		(hash) &= hash_mask;                                                               \
	} while (0)
#include <uthash.h>

struct entry {
	int key;
	UT_hash_handle hh;
};
static struct entry *entries;

static void add(int key)
{
	struct entry *entry = malloc(sizeof(*entry));

	entry->key = key;
	HASH_ADD_INT(entries, key, entry);
}

static void find_among(int count)
{
	struct entry *found;

	for (int key = 0; key < count; key++)
		add(key);
	REPEAT(10000) {
		int key = next_random() % count;

		HASH_FIND_INT(entries, &key, found);
		sink += found->key;
	}
}

static void find(void)
{
	find_among(setting);
}

static void collide(void)
{
	hash_mask = setting;
	find_among(3000);
}

static void iterate(void)
{
	for (int key = 0; key < setting; key++)
		add(key);
	REPEAT(1)
		for (struct entry *entry = entries; entry; entry = entry->hh.next)
			sink += entry->key;
}

static void evict(void)
{
	REPEAT(10000) {
		struct entry *oldest = entries;

		if (repeat > 500) {
			HASH_DEL(entries, oldest);
			free(oldest);
		}
		add(repeat);
	}
}

MAIN(JOB(find), JOB(collide), JOB(iterate), JOB(evict))
