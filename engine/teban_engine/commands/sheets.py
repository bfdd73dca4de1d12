from teban_engine.commands.declare import Commands

command = Commands()
