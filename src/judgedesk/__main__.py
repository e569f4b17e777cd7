from judgedesk._cli import main

main()
