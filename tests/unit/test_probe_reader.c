/* The reader, on this process's own memory. */
#include <errno.h>
#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "collector/probe/reader.h"
#include "tests/support/unit.h"

#define LARGEST_PAGE 65536

static const char constant[3 * LARGEST_PAGE] = { [LARGEST_PAGE] = 42 };

static int read_byte(struct reader *reader, const void *address, char *byte)
{
	struct memory_reader interface = reader_interface(reader);

	return interface.read(interface.context, (uint64_t)address, byte, 1);
}

static bool is_resident(void *page)
{
	unsigned char resident = 0;

	assert_int_equal(mincore(page, 1, &resident), 0);
	return resident & 1;
}

static void test_faults_no_data_in(void **state)
{
	size_t page = sysconf(_SC_PAGESIZE);
	char *pages =
		mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct symbols *symbols = symbols_new();
	char byte = 0;

	(void)state;
	madvise(pages, 3 * page, MADV_NOHUGEPAGE);
	pages[0] = pages[2 * page] = 9;
	assert_int_equal(mprotect(pages + 2 * page, page, PROT_NONE), 0);

	struct reader *reader = reader_new(getpid(), symbols_space(symbols, getpid()));

	assert_int_equal(read_byte(reader, pages, &byte), 0);
	assert_int_equal(byte, 9);
	assert_int_equal(read_byte(reader, pages + page, &byte), -ENODATA);
	assert_false(is_resident(pages + page));
	assert_int_equal(read_byte(reader, pages + 2 * page, &byte), -EFAULT);
	assert_int_equal(read_byte(reader, NULL, &byte), -EFAULT);

	pages[page] = 3;
	assert_int_equal(read_byte(reader, pages + page, &byte), 0);
	assert_int_equal(byte, 3);

	madvise(pages, page, MADV_DONTNEED);
	g_usleep(1000);
	assert_int_equal(read_byte(reader, pages, &byte), -ENODATA);
	assert_false(is_resident(pages));
	reader_free(reader);
	symbols_free(symbols);
	munmap(pages, 3 * page);
}

static void test_reads_constants_that_are_not_mapped_in(void **state)
{
	size_t page = sysconf(_SC_PAGESIZE);
	struct symbols *symbols = symbols_new();
	struct reader *reader = reader_new(getpid(), symbols_space(symbols, getpid()));
	char byte = 0;

	(void)state;
	assert_int_equal(
		madvise((void *)((uintptr_t)&constant[LARGEST_PAGE] & -page), page, MADV_DONTNEED),
		0);
	assert_int_equal(read_byte(reader, &constant[LARGEST_PAGE], &byte), 0);
	assert_int_equal(byte, 42);
	reader_free(reader);
	symbols_free(symbols);
}

static unsigned open_descriptors(void)
{
	g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
	unsigned n = 0;

	while (g_dir_read_name(folder))
		n++;
	return n;
}

static void test_many_readers_share_few_descriptors(void **state)
{
	static char datum;
	struct symbols *symbols = symbols_new();
	struct reader *readers[200];
	unsigned before = open_descriptors();

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
		readers[i] = reader_new(getpid(), symbols_space(symbols, getpid()));
	for (size_t i = 0; i < 2 * G_N_ELEMENTS(readers); i++) {
		char byte = 0;

		datum = (char)i;
		assert_int_equal(read_byte(readers[i % G_N_ELEMENTS(readers)], &datum, &byte), 0);
		assert_int_equal(byte, datum);
	}
	assert_true(open_descriptors() < before + 20);
	for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
		reader_free(readers[i]);
	reader_free(NULL);
	symbols_free(symbols);
	assert_int_equal(open_descriptors(), before);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_faults_no_data_in),
		cmocka_unit_test(test_reads_constants_that_are_not_mapped_in),
		cmocka_unit_test(test_many_readers_share_few_descriptors),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
