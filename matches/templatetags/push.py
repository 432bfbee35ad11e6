"""Notifications, on other features' pages."""

from django import template

from matches.push.subscriptions import is_available

register = template.Library()
register.simple_tag(is_available, name="push_is_available")
