$(call objects,report/advice_html.c): report/html/report.css
