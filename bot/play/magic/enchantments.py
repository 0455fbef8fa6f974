"""What conditions add to the rolls of a fight."""

from bot.play.exploring.influences import attack_terms, save_terms

__all__ = ["attack_terms", "save_terms"]
