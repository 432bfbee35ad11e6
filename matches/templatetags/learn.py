"""For the pages that offer the lessons."""

from django import template

from matches.learn.cookies import is_new_here

register = template.Library()
register.filter(is_new_here)
