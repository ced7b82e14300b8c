$(call objects,report/rank/html.c): report/rank/html.css
