$(call objects,base/html.c): base/html.css
