#include "report/html/page.h"

#include <string.h>

static bool is_first_of_its_kind(const struct advice *advice, const struct finding *finding)
{
	for (const struct finding *other = advice->findings.at; other < finding; other++)
		if (!strcmp(other->pathology, finding->pathology))
			return false;
	return true;
}

const char *page_colour(const struct page *page, const struct finding *finding)
{
	static const char *const classes[] = { "hue0", "hue1", "hue2", "hue3",
					       "hue4", "hue5", "hue6", "hue7" };
	size_t rank = 0;

	if (!finding)
		return "plain";
	for (const struct finding *other = page->advice->findings.at;
	     strcmp(other->pathology, finding->pathology) != 0; other++)
		rank += is_first_of_its_kind(page->advice, other);
	return classes[rank % G_N_ELEMENTS(classes)];
}

void page_legend(const struct page *page)
{
	fputs("<p class=\"legend\">", page->out);
	ARRAY_EACH(finding, page->advice->findings)
		if (is_first_of_its_kind(page->advice, finding))
			html_printf(page->out, "<a class=\"tag %s\" href=\"#finding-%td\">%s</a> ",
				    page_colour(page, finding),
				    finding - page->advice->findings.at + 1, finding->pathology);
	fputs("<span class=\"tag plain\">no finding</span></p>\n", page->out);
}
