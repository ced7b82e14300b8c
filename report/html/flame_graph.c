/* Time by call path, with callers on top. */
#include "base/map.h"
#include "profile/names.h"
#include "report/html/page.h"

/* Narrower boxes could not be seen, and would make the page large. */
#define SHARE_MIN 0.002
#define DEPTH_MAX 96

struct node {
	char *name;
	const struct finding *finding;
	double seconds;
	ARRAY(size_t) children;
};

struct tree {
	ARRAY(struct node) nodes; /* the root is first */
	struct map by_path;
};

/* A function with a faulty loop and a healthy one gets a box for each. */
static size_t add_time(struct tree *tree, size_t parent, const char *name,
		       const struct finding *finding, double seconds)
{
	uint64_t key = hash_text(hash_mix(parent, (uintptr_t)finding), name);
	size_t index = map_get(&tree->by_path, key);

	if (index == NONE) {
		index = tree->nodes.n;
		*ARRAY_ADD(tree->nodes) =
			(struct node){ .name = g_strdup(name), .finding = finding };
		*ARRAY_ADD(tree->nodes.at[parent].children) = index;
		map_put(&tree->by_path, key, index);
	}
	tree->nodes.at[index].seconds += seconds;
	return index;
}

/* How many frames, from the innermost out, belong to the region: up to the user's own function. */
static size_t region_depth(const struct recording *recording, const struct stack *stack)
{
	for (size_t i = 0; i < stack->frames.n; i++) {
		const struct frame *frame = &recording->frames.at[stack->frames.at[i]];

		if (!frame->system && !frame->inlined)
			return i + 1;
	}
	return 1;
}

static void add_stack(struct tree *tree, const struct page *page, const struct stack *stack)
{
	const struct recording *recording = page->recording;
	const struct finding *finding = page->by_region[stack->region];
	const char *process =
		recording->processes.at[recording->regions.at[stack->region].process].name;
	double seconds = stack->running + (finding ? stack->blocked : 0);
	size_t coloured = region_depth(recording, stack), node;

	if (!(seconds > 0))
		return;
	tree->nodes.at[0].seconds += seconds;
	node = add_time(tree, 0, process ? process : "[unknown]", NULL, seconds);
	for (size_t depth = MIN(stack->frames.n, DEPTH_MAX); depth > 0; depth--) {
		struct frame frame = recording->frames.at[stack->frames.at[depth - 1]];
		g_autofree char *name = NULL;

		/* Without symbols, all of a region's samples still belong in one box. */
		if (depth == coloured)
			frame.offset = recording->regions.at[stack->region].function_offset;
		name = frame_name(&frame);
		node = add_time(tree, node, name, depth <= coloured ? finding : NULL, seconds);
	}
}

static int by_time(const void *left, const void *right, void *nodes)
{
	double a = ((const struct node *)nodes)[*(const size_t *)left].seconds;
	double b = ((const struct node *)nodes)[*(const size_t *)right].seconds;

	return (a < b) - (a > b);
}

static void print_box(const struct page *page, const struct node *node, double total)
{
	const struct finding *finding = node->finding;

	html_printf(page->out, "<a class=\"box %s\" title=\"%s: %.3g s, %.1f%%%s%s\"",
		    page_colour(page, finding), node->name, node->seconds,
		    100 * node->seconds / total, finding ? ", " : "",
		    finding ? finding->pathology : "");
	if (finding)
		html_printf(page->out, " href=\"#finding-%td\"",
			    finding - page->advice->findings.at + 1);
	html_printf(page->out, ">%s</a>", node->name);
}

static void print_children(const struct page *page, struct tree *tree, struct node *parent)
{
	double total = tree->nodes.at[0].seconds;

	g_qsort_with_data(parent->children.at, parent->children.n, sizeof(size_t), by_time,
			  tree->nodes.at);
	ARRAY_EACH(index, parent->children) {
		struct node *node = &tree->nodes.at[*index];

		if (node->seconds < SHARE_MIN * total)
			break;
		fprintf(page->out, "<div style=\"width:%.2f%%\">",
			100 * node->seconds / parent->seconds);
		print_box(page, node, total);
		print_children(page, tree, node);
		fputs("</div>\n", page->out);
	}
}

void page_flame_graph(const struct page *page)
{
	struct tree tree = { 0 };

	*ARRAY_ADD(tree.nodes) = (struct node){ 0 };
	ARRAY_EACH(stack, page->recording->stacks)
		add_stack(&tree, page, stack);
	if (tree.nodes.n > 1) {
		fputs("<section id=\"flame\">\n<h2>Time by call path</h2>\n<p class=\"muted\">"
		      "Callers are on top. Width is time spent running, or blocked by a fault.</p>\n"
		      "<div class=\"flame\">\n",
		      page->out);
		print_children(page, &tree, tree.nodes.at);
		fputs("</div>\n", page->out);
		page_legend(page);
		fputs("</section>\n", page->out);
	}
	ARRAY_EACH(node, tree.nodes) {
		g_free(node->name);
		ARRAY_FREE(node->children);
	}
	ARRAY_FREE(tree.nodes);
	map_clear(&tree.by_path);
}
