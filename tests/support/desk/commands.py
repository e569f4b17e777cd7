"""Who may give which command."""

from tests.support.desk.roles import ALL, JUDGES, ORGANISERS, PLAYERS, SENIORS, STAFF

_COMMANDS = [
    (ALL, "sign_up"),
    (ORGANISERS, "edit_event change_settings use_rulebook save_staff remove_staff freeze announce finish"),
    (ORGANISERS, "reopen revert merge_entrants split_entrant set_plan end_early drop_request"),
    (ORGANISERS, "start_ceremony reveal_prize ceremony_back end_ceremony"),
    (SENIORS, "add_entrants check_in_all edit_entrant remove_entrant draw_seating keep_apart substitute"),
    (SENIORS, "swap_seat assign_judge make_cut decline_final void_game withdraw_ruling disqualify"),
    (SENIORS, "set_teams make_semifinal admit bring_round end_stage keep_in_reserve"),
    (SENIORS, "fix_table draw_round publish_round discard_round swap_players take_bye play_off"),
    (SENIORS, "add_table draw_play_offs cancel_play_off draw_cut decline_cut"),
    (JUDGES, "tick save_protocol give_ruling start_clock extend_table check_deck enter_result"),
    (JUDGES, "enter_results rule no_show lift_ruling"),
    (JUDGES, "arrive pick pick_host seat_game cancel_game rate_game"),
    (JUDGES | PLAYERS, "leave save_deck"),
    (STAFF | PLAYERS, "appeal"),
    (SENIORS | {"department"}, "decide_appeal"),
    ({"head", "department"}, "decide reconsider"),
    (PLAYERS, "report_result"),
    (SENIORS, "pair_apart give_bye load_cards"),
    (SENIORS | PLAYERS, "cancel_bye"),
    (JUDGES | PLAYERS, "ask_for_bye"),
]
COMMANDS = {action: allowed for allowed, actions in _COMMANDS for action in actions.split()}
