$(call objects,advisor/report_html.c): advisor/html/report.css
