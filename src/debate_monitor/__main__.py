from debate_monitor.cli.app import main

main()
