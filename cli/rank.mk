$(call objects,cli/rank_html.c): cli/rank_html.css
