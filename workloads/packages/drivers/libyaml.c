#include "driver.h"
#include "yaml.h"

static void load_document(yaml_document_t *document)
{
	yaml_parser_t parser;

	yaml_parser_initialize(&parser);
	yaml_parser_set_input_string(&parser, (unsigned char *)text, text_size);
	if (!yaml_parser_load(&parser, document))
		abort();
	yaml_parser_delete(&parser);
}

static void load(void)
{
	yaml_document_t document;

	REPEAT(1) {
		load_document(&document);
		yaml_document_delete(&document);
	}
}

/* Prints each scalar on a line. */
static void scalars(void)
{
	yaml_document_t document;

	REPEAT(1) {
		load_document(&document);
		for (yaml_node_t *node = document.nodes.start; node < document.nodes.top; node++)
			if (node->type == YAML_SCALAR_NODE)
				puts((char *)node->data.scalar.value);
		yaml_document_delete(&document);
	}
}

MAIN(JOB(load), JOB(scalars))
